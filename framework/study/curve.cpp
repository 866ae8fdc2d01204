
#include <algorithm>
#include <cmath>

#include "options/messages.hpp"
#include "study/studies.hpp"
#include "study/tuning/line_up.hpp"
#include "study/tuning/planning.hpp"
#include "study/tuning/sampling.hpp"
#include "study/tuning/trials.hpp"
#include "study/tuning/workload.hpp"
#include "study/verdict/resampling.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Seven sizes, evenly spaced in the logarithm.
Indices default_sizes(Index most, Index class_count) {
  const auto least = static_cast<double>(std::min(most, std::max({Index{20}, 5 * class_count, most / 64})));
  Indices sizes;
  for (int step = 0; step <= 6; ++step)
    sizes.push_back(std::llround(least * std::pow(static_cast<double>(most) / least, step / 6.0)));
  return sizes;
}

Indices plan_sizes(const CurveOptions& options, Index most, Index class_count) {
  Indices sizes = options.sizes.empty() ? default_sizes(most, class_count) : options.sizes;
  std::sort(sizes.begin(), sizes.end());
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  if (sizes.front() < 2 || sizes.back() > most) {
    throw InvalidInput(compose("[sizes] must be from 2 to {}, the rows that the largest split trains on.", most));
  }
  return sizes;
}

/// Returns 2n splits for the resampling's n. Split i trains on a sample of `size` of split i's training rows, and keeps
/// its test rows. Split n + i trains and tests on that same sample, which gives the training error.
Splits shrunken(const Study& study, const Resampling& resampling, Index size) {
  const std::span<const Split> splits = resampling.splits();
  Splits smaller(2 * splits.size());
  study.for_each(std::ssize(splits), [&](Index index) {
    // The study's rows are numbered from 0, so positions and rows are the same.
    const Indices sample =
        sample_rows(study.problem, splits[index].training_rows(std::ssize(resampling.rows())), size, 1);
    smaller[index] = {splits[index].test, sample};
    smaller[splits.size() + index] = {sample, sample};
  });
  return smaller;
}

CurveResult::Point point_of(const Study& study, const Resampling& resampling, const Splits& splits,
                            std::span<const Trial> trials) {
  const std::size_t count = resampling.splits().size();
  CurveResult::Point point{.failure = first_failure(trials)};
  std::vector<double> sizes;
  std::vector<double> training_errors;
  for (std::size_t split = count; split < 2 * count; ++split) {
    sizes.push_back(static_cast<double>(splits[split].test.size()));
    training_errors.push_back(trials[split].cell.error);
  }
  point.rows = std::llround(mean_of(sizes));
  if (!point.failure.empty()) return point;
  // The estimator is given the full-size splits. Their training sets overlap more than the samples do, so the interval
  // is conservative.
  const Call call(study.problem.services(), study.problem.seed_for("estimate"));
  const Estimate estimate = resampling.estimate(
      study.problem.loss(),
      Scored(study.problem.loss(), resampling.estimating(), predictions_of(trials.first(count)), call), call);
  return {point.rows, mean_of(training_errors), estimate.value, {estimate.low, estimate.high}};
}

/// The time of a fit is taken to be in proportion to its rows.
Cost cost_of_sizes(const Cost& at_full_size, const Indices& sizes, Index full_size) {
  Cost cost{at_full_size.fits * std::ssize(sizes)};
  for (const auto& [model, seconds] : at_full_size.seconds) {
    for (const Index size : sizes)
      cost.seconds[model] += seconds * static_cast<double>(size) / static_cast<double>(full_size);
  }
  return cost;
}

/// Each size costs a whole resampling, so the default splits are cut to their first repeat.
void keep_first_repeat(OuterSplits& outer) {
  std::erase_if(outer.splits, [](const Split& split) { return split.tag > 0; });
  Spec spec = parse_spec(outer.name);
  std::erase_if(spec.assignments, [](const Spec::Assignment& one) { return one.key == "repeats"; });
  outer.name = spec.text();
}

}  // namespace

CurveResult run_curve(const SharedCatalog& catalog, const Data& data, const CurveOptions& options) {
  const Problem problem(catalog, data, options.study);
  Diagnostics diagnostics(problem);
  const Study study{problem, diagnostics};
  OuterSplits outer = outer_splits(study);
  if (!outer.given) keep_first_repeat(outer);
  outer.given = true;
  Index most = 0;
  for (const Split& split : outer.splits) most = std::max(most, split.training_count(std::ssize(outer.rows)));
  const Indices sizes = plan_sizes(options, most, problem.data().class_count());
  const std::vector<Procedure> procedures = plan_procedures(study, {line_up(study), problem.own_rows(), most, most});
  const Methods methods(study, outer);
  const Resampling resampling(study, methods, std::move(outer), false);
  const std::span<const Split> whole = resampling.splits();
  if (std::any_of(whole.begin(), whole.end(), [](const Split& split) { return split.auxiliary; })) {
    throw InvalidInput(compose("[estimator {}] needs fits of its own, which a curve cannot shrink. Choose another.",
                               methods.estimator_name));
  }
  const Tuner tuner(study, procedures, false);

  CurveResult result;
  resampling.describe(result.plan);
  Cost at_full_size = tuner.describe(problem.own_rows(), result.plan) * std::ssize(whole);
  at_full_size += tuner.cost_of_fits(resampling.rows(), whole) * 2;
  const Cost cost = cost_of_sizes(at_full_size, sizes, most);
  result.plan.fits = cost.fits;
  Engine engine = start_engine(
      study, workload_of(problem, procedures, whole, std::ssize(resampling.rows()), Predicted::both_sides, cost));
  for (const Procedure& procedure : options.study.dry_run ? std::span<const Procedure>() : procedures)
    result.models.push_back({procedure.label});
  for (const Index size : sizes) {
    const Splits splits = shrunken(study, resampling, size);
    std::vector<Placement> placements;
    place(resampling.rows(), splits, placements);
    if (options.study.dry_run) {
      rehearse_trials(study, tuner, placements);
      continue;
    }
    const std::vector<std::vector<Trial>> trials = run_trials(study, engine, tuner, placements);
    for (std::size_t model = 0; model < trials.size(); ++model)
      result.models[model].points.push_back(point_of(study, resampling, splits, trials[model]));
  }
  for (CurveResult::Curve& model : result.models) {
    // Whole groups can make two sizes come out alike.
    const auto same_size = [](const CurveResult::Point& a, const CurveResult::Point& b) { return a.rows == b.rows; };
    model.points.erase(std::unique(model.points.begin(), model.points.end(), same_size), model.points.end());
  }
  finish(study, &engine, result);
  return result;
}

}  // namespace foldwise
