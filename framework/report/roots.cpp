#include "report/roots.hpp"

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "report/pairs.hpp"

namespace foldwise {
namespace {

/// An estimate such as SURE's can be below 0.
void take_root(double& square) { square = square < 0 ? 0 : std::sqrt(square); }

void take_root(Interval& interval) {
  take_root(interval.low);
  take_root(interval.high);
}

/// sqrt(a) - sqrt(b) = (a - b) / (sqrt(a) + sqrt(b)). The interval is scaled alike, so it keeps its side of 0.
void divide_difference(PairResult& pair, double summed_roots) {
  if (!(summed_roots > 0)) return;
  pair.difference /= summed_roots;
  pair.interval = {pair.interval.low / summed_roots, pair.interval.high / summed_roots};
}

void take_roots(CompareResult::Explanation& explanation) {
  const double before = explanation.sampled_error;
  for (auto& [feature, rise] : explanation.importance) {
    for (double* value : {&rise.value, &rise.interval.low, &rise.interval.high})
      *value = std::sqrt(std::max(before + *value, 0.0)) - std::sqrt(before);
  }
  for (auto* slices : {&explanation.slices, &explanation.periods}) {
    for (CompareResult::Explanation::Slice& slice : *slices) {
      take_root(slice.error.value);
      take_root(slice.error.interval);
      take_root(slice.baseline);
    }
  }
}

}  // namespace

CompareResult with_roots(CompareResult result) {
  if (result.explanation) take_roots(*result.explanation);
  for (ModelResult& model : result.models) {
    take_root(model.error);
    take_root(model.interval);
    for (double& error : model.split_errors) take_root(error);
    for (double& error : model.figures.search.y) take_root(error);
    // The metric `rmse` is the mean of the splits' RMSEs. It differs a little from the root of the mean squared error,
    // and showing both would confuse.
    std::erase_if(model.metrics, [](const auto& metric) { return metric.first == defaults::root_metric; });
  }
  for (PairResult& pair : result.comparisons)
    divide_difference(pair, model_named(result, pair.a)->error + model_named(result, pair.b)->error);
  if (result.selection) {
    take_root(result.selection->value);
    take_root(result.selection->interval);
  }
  return result;
}

TuneResult with_roots(TuneResult result) {
  for (TuneResult::Candidate& candidate : result.candidates) {
    take_root(candidate.error);
    take_root(candidate.training_error);
    // By the delta method.
    if (candidate.error > 0) candidate.standard_error /= 2 * candidate.error;
    for (std::size_t index = 0; index < candidate.ratings.size(); ++index) {
      if (result.criteria[index].in_loss_units) take_root(candidate.ratings[index].value);
    }
  }
  return result;
}

CurveResult with_roots(CurveResult result) {
  for (CurveResult::Curve& model : result.models) {
    for (CurveResult::Point& point : model.points) {
      take_root(point.training_error);
      take_root(point.error);
      take_root(point.interval);
    }
  }
  return result;
}

}  // namespace foldwise
