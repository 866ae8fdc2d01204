#include "conservative_z.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "statistics/moments.hpp"
#include "statistics/plans.hpp"
#include "statistics/spread.hpp"

namespace foldwise::estimators {

using namespace statistics;

namespace {

std::string subsample_spec(double test_share, Index repeats, bool stratify) {
  return fmt::format("subsample:test={}:repeats={}:stratify={}", test_share, repeats, stratify ? "yes" : "no");
}

bool is_subsample(const Design& design) {
  const auto is_small = [&](const Split& split) {
    return !split.training && 3 * std::ssize(split.test) <= design.rows.count();
  };
  const Index count = std::ssize(design.splits);
  return count > 1 && design.splits.back().tag == count - 1 &&
         std::all_of(design.splits.begin(), design.splits.end(), is_small);
}

}  // namespace

Description ConservativeZ::describe() {
  return {.name = "conservative-z",
          .summary = "A cautious interval for small samples, from 315 fits",
          .details =
              "m is the mean error of 15 random 90/10 splits, or of those of --split subsample. Ten times, the rows "
              "are halved and m is found again in each half, with test sets of the same size. The interval for the "
              "expected risk is m +- z sqrt(sum (m1 - m2)^2 / 20) (Nadeau and Bengio 2003).",
          .revision = 2};
}

Splits ConservativeZ::plan(const Design& design, const Context& context) const {
  Splits splits(design.splits.begin(), design.splits.end());
  if (!design.splits_given || !is_subsample(design)) {
    // A per-set score needs every class in every test set.
    const std::string spec = subsample_spec(0.1, 15, design.loss.has(can::per_set));
    splits = draw_instead(design, {method, "repeated random test sets of at most a third of the rows", spec}, context);
  }
  const Split main = splits.front();
  const Index repeats = std::ssize(splits);
  const auto tested = static_cast<double>(Clusters(design.rows, main.test).count());
  Random random(~context.seed());
  const Splits halves =
      context.split(fmt::format("kfold:k=2:repeats={}:stratify=no", halvings), random.bits(), design.rows);
  for (Index half = 0; half < std::ssize(halves); ++half) {
    const Indices& rows = halves[half].test;
    const auto units = static_cast<double>(Clusters(design.rows, rows).count());
    if (units <= tested) throw InvalidInput(fmt::format("{} has too few rows to halve. Use corrected-t.", method));
    const std::string spec = subsample_spec(tested / units, repeats, main.stratified);
    for (Split& split : context.split(spec, random.bits(), design.rows, rows)) {
      split.tag = half;
      split.auxiliary = true;
      splits.push_back(std::move(split));
    }
  }
  return splits;
}

Estimate ConservativeZ::estimate(const Design& design, Outcomes outcomes, const Context& context) const {
  std::vector<std::vector<double>> errors(2 * halvings);
  for (Index index = 0; index < std::ssize(design.splits); ++index) {
    if (design.splits[index].auxiliary) errors.at(design.splits[index].tag).push_back(outcomes[index].error);
  }
  if (errors.front().empty()) {
    throw InvalidInput(fmt::format("{} needs a score that is defined on every split. Use corrected-t.", method));
  }
  double variance = 0;
  for (Index pair = 0; pair < halvings; ++pair) {
    variance += square(mean(errors[2 * pair]) - mean(errors[2 * pair + 1])) / (2 * halvings);
  }
  const Quantity error(design, outcomes);
  return to_estimate({error.value(), std::sqrt(variance)}, error, Estimand::expected_risk, context);
}

}  // namespace foldwise::estimators
