#include <algorithm>
#include <foldwise/host/report.hpp>

#include "report/summary.hpp"

namespace foldwise {
namespace {

bool has_answer(const CompareResult& result) { return !result.chosen.empty(); }
bool has_answer(const TuneResult& result) { return result.best >= 0; }
bool has_answer(const FitResult& result) { return result.model.has_value(); }

bool has_answer(const CurveResult& result) {
  return std::ranges::any_of(result.models,
                             [](const CurveResult::Curve& one) { return one.points.back().failure.empty(); });
}

bool has_answer(const SimulateResult& result) {
  return std::ranges::any_of(result.candidates, [](const CandidateInfo& one) { return one.failure.empty(); });
}

bool has_answer(const CheckResult& result) { return result.passed(); }
bool has_answer(const auto& /*any*/) { return true; }

}  // namespace

bool succeeded(const Reportable& result) {
  const StudyResult* study = as_study(result);
  return (study != nullptr && study->run.dry_run) ||
         std::visit([](const auto* any) { return has_answer(*any); }, result.result);
}

}  // namespace foldwise
