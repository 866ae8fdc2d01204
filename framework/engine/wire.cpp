#include "engine/wire.hpp"

#include "engine/runner.hpp"
#include "registry/catalog.hpp"
#include "system/archive.hpp"

namespace foldwise {

template <>
struct Members<Feature> {
  static auto of(auto& feature) {
    return std::tie(feature.name, feature.categorical, feature.levels, feature.has_gaps, feature.content);
  }
};
template <>
struct Members<Side> {
  static auto of(auto& side) { return std::tie(side.key, side.column); }
};
template <>
struct Members<FeatureStore::Layout> {
  static auto of(auto& layout) { return std::tie(layout.rows, layout.width, layout.sparse); }
};
/// All that a worker needs besides the features.
template <>
struct Members<Data> {
  static auto of(auto& data) {
    return std::tie(data.schema.features, data.schema.target, data.schema.classes, data.schema.sides, data.targets,
                    data.weights, data.times, data.groups, data.own_rows);
  }
};
template <>
struct Members<Preprocessing::OneHot> {
  static auto of(auto& one_hot) { return std::tie(one_hot.columns, one_hot.other, one_hot.width); }
};
template <>
struct Members<Preprocessing::Coding> {
  static auto of(auto& coding) { return std::tie(coding.codes, coding.other, coding.count); }
};
template <>
struct Members<Preprocessing> {
  static auto of(auto& learned) {
    return std::tie(learned.fills, learned.offsets, learned.scales, learned.one_hots, learned.keeps_gaps,
                    learned.codings);
  }
};
template <>
struct Members<StepState> {
  static auto of(auto& step) {
    return std::tie(step.name, step.bundled_after_1_0, step.setting, step.given, step.made, step.preprocessing,
                    step.version, step.bytes);
  }
};
template <>
struct Members<PipelineState> {
  static auto of(auto& state) {
    return std::tie(state.preprocessing, state.model_version, state.model, state.class_shares, state.steps);
  }
};
template <>
struct Members<Preview> {
  static auto of(auto& preview) {
    auto& [shape, summary] = preview;
    return std::tie(shape.columns, shape.sparse, shape.entries, summary.size, summary.rows, summary.columns,
                    summary.class_count, summary.summed_variance, summary.target_deviation, summary.mean_weight);
  }
};
template <>
struct Members<Split> {
  static auto of(auto& split) { return std::tie(split.test, split.training); }
};
template <>
struct Members<Swap> {
  static auto of(auto& swap) { return std::tie(swap.feature, swap.donor); }
};
template <>
struct Members<Request> {
  static auto of(auto& request) {
    return std::tie(request.outputs.scores, request.outputs.probabilities, request.outputs.facts, request.decides,
                    request.predictions, request.state, request.fits_once, request.labels_apart, request.preview);
  }
};
template <>
struct Members<FitCell::Details> {
  static auto of(auto& details) {
    auto& predictions = details.predictions;
    return std::tie(details.failure, predictions.class_count, predictions.values, predictions.scores,
                    predictions.probabilities, details.facts, details.coefficients, details.preview, details.refused,
                    details.behind_steps, details.scales.errors.values, details.scales.errors.remarks,
                    details.scales.deviations);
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
  pack(out, task.swaps);
  pack(out, std::ssize(task.splits));
  for (const Split* split : task.splits) pack(out, *split);
  for (const StepUse& step : task.steps) {
    pack(out, step.component->name());
    pack(out, step.label);
    pack(out, step.on);
  }
  return std::move(out).bytes();
}

std::string outcome_bytes(const TaskOutcome& outcome) {
  ByteWriter out;
  pack(out, outcome.setting_count);
  pack(out, outcome.warnings);
  pack(out, outcome.transient_failure);
  pack(out, outcome.seconds);
  for (const FitCell& cell : outcome.cells) {
    pack(out, cell.error);
    pack(out, cell.details != nullptr);
    if (!cell.details) continue;
    pack(out, *cell.details);
    pack(out, cell.details->state != nullptr);
    if (cell.details->state) pack(out, *cell.details->state);
  }
  return std::move(out).bytes();
}

TaskOutcome outcome_from(std::string_view bytes) {
  ByteReader in(bytes);
  TaskOutcome outcome{.setting_count = next<Index>(in),
                      .warnings = next<std::vector<std::string>>(in),
                      .transient_failure = next<bool>(in),
                      .seconds = next<double>(in)};
  while (in.remaining() > 0) {
    FitCell& cell = outcome.cells.emplace_back(FitCell{next<double>(in)});
    if (!next<bool>(in)) continue;
    auto details = next<FitCell::Details>(in);
    if (next<bool>(in)) details.state = std::make_shared<const PipelineState>(next<PipelineState>(in));
    cell.details = std::make_shared<const FitCell::Details>(std::move(details));
  }
  return outcome;
}

std::string briefing_bytes(const Data& data, const TaskSettings& settings) {
  return packed(data, data.features.layout(), data.features.texts(),
                data.sides.gather(first_indices(data.sides.row_count())), settings.loss.component().name(),
                settings.loss.setting(), settings.scale, settings.seed, settings.shortcuts);
}

RemoteRunner::RemoteRunner(const Catalog& catalog, std::string_view briefing, std::string_view features,
                           std::shared_ptr<const void> owner)
    : services_{&catalog} {
  ByteReader in(briefing);
  unpack(in, data_);
  data_.features = FeatureStore::over(features, next<FeatureStore::Layout>(in), std::move(owner));
  data_.features = data_.features.with_texts(next<std::vector<std::string>>(in));
  if (auto sides = next<std::vector<double>>(in); !sides.empty())
    data_.sides = FeatureStore(std::move(sides), std::ssize(data_.schema.sides));
  data_.finish();
  const Component& loss = catalog.at("loss", next<std::string>(in));
  settings_ = {Instance(loss, next<Setting>(in), Call(services_)), next<Scale>(in), next<std::uint64_t>(in),
               next<bool>(in)};
}

std::string RemoteRunner::answer(std::string_view task) const {
  ByteReader in(task);
  const Component& model = services_.catalog->at("model", next<std::string>(in));
  const auto candidates = next<std::vector<Setting>>(in);
  const auto rows = next<Indices>(in);
  const auto request = next<Request>(in);
  const auto swaps = next<std::vector<Swap>>(in);
  const auto splits = next<Splits>(in);
  std::vector<StepUse> steps;
  while (in.remaining() > 0) {
    steps.push_back({&services_.catalog->at("step", next<std::string>(in)), next<std::string>(in),
                     next<std::vector<std::string>>(in)});
  }
  return outcome_bytes(run_task({&model, candidates, rows, pointers_to(splits), request, steps, 0, {}, swaps}, data_,
                                *settings_, services_));
}

}  // namespace foldwise
