#include "saved/about.hpp"

#include "saved/answers.hpp"

namespace foldwise {
namespace {

using About = SavedModel::About;

About::Column about_column(const Feature& feature) {
  return {.name = feature.name,
          .type = feature.content == Content::text   ? "text"
                  : feature.content == Content::date ? "date"
                  : feature.categorical              ? "categorical"
                                                     : "numeric",
          .levels = feature.levels,
          .unit = feature.unit,
          .had_gaps = feature.has_gaps};
}

About::Part about_part(const ModelFile& file) {
  About::Part part{.name = file.model.first, .setting = file.model.second, .label = file.label, .weight = file.weight};
  for (const StepState& step : file.state.steps) part.steps.push_back({step.name, step.setting});
  return part;
}

PlanInfo plan_of(const ErrorEstimate& estimate) {
  const bool higher_is_better = (estimate.loss_capabilities & can::higher_is_better) != 0;
  return {.split = estimate.split,
          .loss = estimate.loss,
          .higher_is_better = higher_is_better,
          .level = estimate.level,
          .loss_capabilities = estimate.loss_capabilities,
          .shown_as_root = (estimate.loss_capabilities & can::squared) != 0 && !higher_is_better};
}

}  // namespace

SavedModel::About about_model(const Catalog& catalog, const ModelFile& file) {
  const TrainingRecord& record = file.record;
  const Component* model = catalog.find_for_saved("model", file.model.first, file.model_bundled_after_1_0);
  About about{.format = oldest_format(file),
              .release = record.release,
              .rows = record.rows,
              .target = file.schema.target,
              .classes = file.schema.classes,
              .sides = further_sides(file.schema),
              .model = about_part(file),
              .outputs = file.outputs,
              .threshold = file.threshold,
              .rule = file.rule ? file.rule->first : "",
              .error = record.estimate.error,
              .plan = plan_of(record.estimate),
              .intervals = record.calibration.rows > 0  ? "conformal"
                           : has_quantiles(model, file) ? "predictive"
                                                        : "",
              .held_out_rows = record.calibration.rows,
              .width_varies = !record.calibration.knots.empty()};
  for (const Feature& feature : file.schema.features) about.features.push_back(about_column(feature));
  for (std::size_t index = 0; index < record.ranges.size(); ++index)
    about.features[index].range = {record.ranges[index].low, record.ranges[index].high};
  for (const ModelFile& member : file.members) about.members.push_back(about_part(member));
  return about;
}

}  // namespace foldwise
