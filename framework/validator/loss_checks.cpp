#include <fmt/core.h>

#include "engine/outputs.hpp"
#include "registry/handles.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

std::vector<double> evaluate(const Subject& subject, const Instance& loss, const Specimen& specimen,
                             const Context& context) {
  const Rows rows = specimen.rows();
  PredictionStore predictions = specimen.predictions(first_indices(rows.count()), 1);
  if (!subject.component.has(can::scores)) predictions.scores.clear();
  if (!subject.component.has(can::probabilities)) predictions.probabilities.clear();
  PredictionStore lent = predictions;
  std::vector<double> values(subject.component.has(can::per_set) ? 1 : rows.count(), undefined);
  as_loss(loss).evaluate(rows, lent.view(), values, context);
  expect(lent.values == predictions.values && lent.scores == predictions.scores &&
             lent.probabilities == predictions.probabilities,
         "it wrote to the predictions");
  return values;
}

}  // namespace

Syllabus loss_syllabus() {
  const auto in_range = [](const Instance& loss, std::span<const double> values) {
    const Range range = as_loss(loss).range();
    for (const double value : values)
      expect(value >= range.low && value <= range.high,
             fmt::format("it gave {}, outside its range of {} to {}", value, range.low, range.high));
  };
  const auto unit_weights = [](const Subject& subject) {
    for_each_case(subject, [&](const Instance& loss, Specimen& specimen) {
      const std::vector<double> without = evaluate(subject, loss, specimen, Call(subject.services));
      specimen.weights.assign(specimen.targets.size(), 1);
      expect(disagreement(without, evaluate(subject, loss, specimen, Call(subject.services))) < 1e-9,
             "weights of 1 changed its value");
    });
  };
  const auto rule = [](const Subject& subject) {
    if (!subject.component.offers(FW_LOSS_RULE)) throw Skip{"it has no decision rule"};
    for_each_case(subject, [&](const Instance& loss, Specimen& specimen) {
      PredictionStore predictions = specimen.predictions(first_indices(specimen.rows().count()), 1);
      if (specimen.class_count > 0)
        apply_rule(as_loss(loss), {specimen.rows().class_names, specimen.rows().class_shares()}, predictions,
                   Call(subject.services));
    });
  };
  return {evaluate, {judging("range", evaluate, in_range), {"unit-weights", unit_weights}, {"decision-rule", rule}}};
}

}  // namespace foldwise
