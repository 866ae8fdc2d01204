#include <cmath>

#include "defaults.hpp"
#include "registry/handles.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

/// Rates three candidates: one with every standard fact, a smaller one, and one with only the facts that the host
/// supplies. For each it gives the value, and then 1 if there is a reason, else 0.
std::vector<double> rate(const Subject& /*subject*/, const Instance& criterion, const Specimen& specimen,
                         const Context& context) {
  std::vector<double> values;
  for (const bool classes : {false, true}) {
    Candidates candidates{
        .loss = defaults::loss(classes),
        .class_count = classes ? 2 : 0,
        .loss_capabilities = classes ? can::classification | can::zero_one : can::regression | can::squared};
    for (const double size : {5.0, 2.0, 0.0}) {
      NamedNumbers& facts = candidates.facts.emplace_back(
          NamedNumbers{{FW_FACT_ROWS, 120},
                       {FW_FACT_TRAINING_ERROR, 0.3 - size / 50 + specimen.features[0] / 100},
                       {FW_FACT_LOSS_LOW, 0},
                       {FW_FACT_LOSS_HIGH, classes ? 1 : infinity}});
      if (size == 0) continue;
      facts.insert(facts.end(), {{FW_FACT_EFFECTIVE_PARAMETERS, size},
                                 {FW_FACT_PARAMETERS, size + 1},
                                 {FW_FACT_LOG_LIKELIHOOD, size - 70},
                                 {FW_FACT_LOG_EVIDENCE, -75},
                                 {FW_FACT_TAKEUCHI_TRACE, size},
                                 {FW_FACT_NOISE_VARIANCE, 0.25},
                                 {FW_FACT_VC_DIMENSION, size},
                                 {FW_FACT_HYPOTHESES, 10 * size}});
    }
    for (const Rating& rating : CriterionHandle(criterion).rate(candidates, context)) {
      values.insert(values.end(), {rating.value, rating.reason.empty() ? 0.0 : 1.0});
    }
  }
  return values;
}

}  // namespace

CheckSuite criterion_suite() {
  return {rate, {judging("value-or-reason", rate, [](const Instance& /*criterion*/, std::span<const double> values) {
            for (std::size_t at = 0; at < values.size(); at += 2)
              expect(!std::isnan(values[at]) || values[at + 1] == 1, "it gave neither a value nor a reason");
          })}};
}

}  // namespace foldwise
