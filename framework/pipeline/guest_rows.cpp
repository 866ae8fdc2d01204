#include "pipeline/guest_rows.hpp"

namespace foldwise {

std::shared_ptr<const Data> data_for_guests(const Data& data) {
  if (data.row_numbers.empty()) return nullptr;
  std::vector<double> numbers;
  for (const Index number : data.row_numbers)
    numbers.push_back(static_cast<double>(std::ssize(numbers) < data.own_rows ? number - 1 : -number));
  auto numbered = std::make_shared<Data>();
  numbered->schema = schema_for_guests(data.schema);
  numbered->features = FeatureStore(std::move(numbers), 1);
  numbered->sides = data.sides;
  numbered->targets = data.targets;
  numbered->weights = data.weights;
  numbered->times = data.times;
  numbered->groups = data.groups;
  numbered->own_rows = data.own_rows;
  numbered->finish();
  return numbered;
}

Schema schema_for_guests(const Schema& schema) {
  return {{{.name = "row"}}, schema.target, schema.classes, schema.sides};
}

FeatureStore new_rows_for_guests(Index count) {
  std::vector<double> numbers(count);
  for (Index row = 0; row < count; ++row) numbers[row] = static_cast<double>(-1 - row);
  return {std::move(numbers), 1};
}

PipelineState over_features(PipelineState state, Index width) {
  const std::vector<double> zeros(width);
  state.preprocessing = {zeros, zeros, std::vector<double>(width, 1), std::vector<Preprocessing::OneHot>(width)};
  return state;
}

}  // namespace foldwise
