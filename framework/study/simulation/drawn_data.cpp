#include "study/simulation/drawn_data.hpp"

#include <algorithm>

#include "options/messages.hpp"
#include "registry/guarded_call.hpp"
#include "system/memory.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

void require_room(const GeneratorHandle& generator, double rows) {
  require_memory(rows * sizeof(double) * static_cast<double>(generator.shape().column_count + 4), "the simulated rows",
                 compose("Lower [rows] or [trials]."));
}

/// Appends the roles of the training set whose rows run from `first` to `end`. Its groups are numbered from `first`.
void append_roles(const Component& generator, const DrawnRoles& more, Index first, Index end, DrawnRoles& all) {
  all.weights.insert(all.weights.end(), more.weights.begin(), more.weights.end());
  all.times.insert(all.times.end(), more.times.begin(), more.times.end());
  for (const Index group : more.groups) all.groups.push_back(first + group);
  for (const Index count : {std::ssize(all.weights), std::ssize(all.times), std::ssize(all.groups)}) {
    if (count != 0 && count != end)
      throw Breach(generator, "drew weights, groups or times for some training sets only");
  }
}

/// Each fresh row has the weight 1, a group of its own and the latest time.
void give_roles(DrawnRoles roles, Data& data) {
  if (!roles.weights.empty()) roles.weights.resize(data.row_count(), 1);
  while (!roles.groups.empty() && std::ssize(roles.groups) < data.row_count())
    roles.groups.push_back(std::ssize(roles.groups));
  if (!roles.times.empty()) {
    const auto [first, last] = std::ranges::minmax(roles.times);
    roles.times.resize(data.row_count(), last);
    data.first_time = exact_text(first);
    data.last_time = exact_text(last);
  }
  data.weights = std::move(roles.weights);
  data.groups = std::move(roles.groups);
  data.times = std::move(roles.times);
}

}  // namespace

std::shared_ptr<Data> draw_data(const GeneratorHandle& generator, const Services& services, std::uint64_t seed,
                                const DrawSizes& sizes) {
  require_room(generator, static_cast<double>(sizes.rows) * static_cast<double>(sizes.sets) +
                              static_cast<double>(sizes.fresh_rows));
  const Shape shape = generator.shape();
  const Index training_rows = sizes.rows * sizes.sets;
  std::vector<double> targets(training_rows + sizes.fresh_rows);
  std::vector<double> features(targets.size() * shape.column_count);
  const auto features_of = [&](Index first, Index count) {
    return std::span(features).subspan(first * shape.column_count, count * shape.column_count);
  };
  const auto seed_for = [&](Index part) { return Digest().add(seed).add("draw").add(part).seed(); };

  // Independent rows are drawn all at once.
  const Index step = generator.component().offers(FW_GENERATOR_SETS) ? sizes.rows : training_rows;
  DrawnRoles roles;
  for (Index first = 0; first < training_rows; first += step) {
    const DrawnRoles more = generator.draw_set(features_of(first, step), std::span(targets).subspan(first, step),
                                               Call(services, seed_for(-first)));
    append_roles(generator.component(), more, first, first + step, roles);
  }
  if (sizes.fresh_rows > 0) {
    generator.draw(features_of(training_rows, sizes.fresh_rows), std::span(targets).subspan(training_rows),
                   Call(services, seed_for(1)));
  }
  std::shared_ptr<Data> data = synthetic_data(std::move(features), std::move(targets), shape.class_count);
  give_roles(std::move(roles), *data);
  return data;
}

std::string draw_sample(const Catalog& catalog, const std::string& spec, Index rows, std::uint64_t seed) {
  if (rows < 1) throw InvalidInput(compose("[rows] must be at least 1."));
  const Services services{&catalog};
  const GeneratorHandle generator(catalog.configure("generator", spec, Call(services)));
  require_room(generator, 6 * static_cast<double>(rows));
  const std::shared_ptr<const Data> data = draw_data(generator, services, seed, {rows});
  std::string text;
  for (const Feature& feature : data->schema.features) text += feature.name + ',';
  text += data->schema.target + (data->weights.empty() ? "" : ",weight") + (data->groups.empty() ? "" : ",group") +
          (data->times.empty() ? "" : ",time") + '\n';
  for (Index row = 0; row < rows; ++row) {
    for (const double value : data->features.gather({&row, 1})) text += exact_text(value) + ',';
    text += exact_text(data->targets[row]);
    if (!data->weights.empty()) text += ',' + exact_text(data->weights[row]);
    if (!data->groups.empty()) text += ',' + std::to_string(data->groups[row] + 1);
    if (!data->times.empty()) text += ',' + exact_text(data->times[row]);
    text += '\n';
  }
  return text;
}

}  // namespace foldwise
