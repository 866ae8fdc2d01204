#include "engine/wire.hpp"

#include "data/packing.hpp"
#include "engine/runner.hpp"
#include "registry/catalog.hpp"

namespace foldwise {

template <>
struct Members<Split> {
  static auto of(auto& split) { return std::tie(split.test, split.training); }
};
template <>
struct Members<Request> {
  static auto of(auto& request) {
    return std::tie(request.outputs.scores, request.outputs.probabilities, request.outputs.facts, request.decides,
                    request.predictions, request.state);
  }
};
template <>
struct Members<FitCell::Details> {
  static auto of(auto& details) {
    auto& predictions = details.predictions;
    return std::tie(details.failure, predictions.class_count, predictions.values, predictions.scores,
                    predictions.probabilities, details.facts, details.coefficients, details.state);
  }
};

namespace {

template <class T>
T next(ByteReader& in) {
  T value{};
  unpack(in, value);
  return value;
}

}  // namespace

std::string task_bytes(const Task& task) {
  ByteWriter out;
  pack(out, task.model->name());
  pack(out, task.settings);
  pack(out, task.rows);
  pack(out, task.request);
  pack(out, std::ssize(task.splits));
  for (const Split* split : task.splits) pack(out, *split);
  return std::move(out).bytes();
}

std::string outcome_bytes(const TaskOutcome& outcome) {
  ByteWriter out;
  pack(out, outcome.setting_count);
  pack(out, outcome.warnings);
  pack(out, outcome.unlucky);
  for (const FitCell& cell : outcome.cells) {
    pack(out, cell.error);
    pack(out, cell.details != nullptr);
    if (cell.details) pack(out, *cell.details);
  }
  return std::move(out).bytes();
}

TaskOutcome outcome_from(std::string_view bytes) {
  ByteReader in(bytes);
  TaskOutcome outcome{
      .setting_count = next<Index>(in), .warnings = next<std::vector<std::string>>(in), .unlucky = next<bool>(in)};
  while (in.remaining() > 0) {
    FitCell& cell = outcome.cells.emplace_back(FitCell{next<double>(in)});
    if (next<bool>(in)) cell.details = std::make_shared<const FitCell::Details>(next<FitCell::Details>(in));
  }
  return outcome;
}

std::string briefing_bytes(const Data& data, const Ground& ground) {
  return packed(data, ground.loss.component().name(), ground.loss.setting(), ground.scale, ground.seed,
                ground.shortcuts);
}

RemoteRunner::RemoteRunner(const Catalog& catalog, std::string_view briefing, const double* values)
    : services_{&catalog} {
  ByteReader in(briefing);
  unpack(in, data_);
  data_.values = values;
  data_.finish();
  const Component& loss = catalog.at("loss", next<std::string>(in));
  ground_ = {Instance(loss, next<Setting>(in), Call(services_)), next<Scale>(in), next<std::uint64_t>(in),
             next<bool>(in)};
}

std::string RemoteRunner::answer(std::string_view task) const {
  ByteReader in(task);
  const Component& model = services_.catalog->at("model", next<std::string>(in));
  const auto settings = next<std::vector<Setting>>(in);
  const auto rows = next<Indices>(in);
  const auto request = next<Request>(in);
  const auto splits = next<Splits>(in);
  return outcome_bytes(run_task({&model, settings, rows, pointers_to(splits), request}, data_, *ground_, services_));
}

}  // namespace foldwise
