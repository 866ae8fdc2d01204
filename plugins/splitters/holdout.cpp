#include "holdout.hpp"

#include <algorithm>
#include <cmath>

#include "timeline.hpp"

namespace foldwise::splitters {

Index TestShare::of(Index count) const {
  return std::clamp<Index>(std::llround(share_ * static_cast<double>(count)), 1, count - 1);
}

Splits TestShare::draw(const Rows& rows, Index repeats, const Context& context) const {
  const Units units(rows);
  units.require(2, "a split into training and test rows");
  const Strata strata(rows, stratify_);
  std::vector<Indices> members = strata.divide(units);
  require_room(repeats, 1, of(rows.count()), context);
  Random random(context.seed());
  Splits splits;
  for (Index repeat = 0; repeat < repeats; ++repeat) {
    context.throw_if_cancelled();
    const std::vector<char> tested = choose(members, units.count(), random);
    Split& split = splits.emplace_back(Split{.tag = repeat, .stratified = strata.count() > 1});
    for (Index row = 0; row < rows.count(); ++row) {
      if (tested[units.of_row(row)] != 0) split.test.push_back(row);
    }
  }
  return splits;
}

/// Marks the units to test. The total is rounded first, then shared out by systematic sampling from a random start,
/// which rounds each stratum's quota up or down and gives every unit the same chance.
std::vector<char> TestShare::choose(std::vector<Indices>& members, Index unit_count, Random& random) const {
  std::vector<char> tested(unit_count);
  Index carried = random.below(unit_count);
  for (Indices& stratum : members) {
    const Index size = std::ssize(stratum);
    carried += size * of(unit_count);
    for (Index taken = 0; taken < carried / unit_count; ++taken) {
      std::swap(stratum[taken], stratum[taken + random.below(size - taken)]);
      tested[stratum[taken]] = 1;
    }
    carried %= unit_count;
  }
  return tested;
}

Description Holdout::describe() {
  return {.name = "holdout",
          .summary = "One test set",
          .details =
              "Tests on a random share of the rows, or of the groups. With times it tests on the latest rows; equal "
              "times stay together, and the earlier rows of a group that is tested are not trained on.",
          .capabilities = can::groups | can::times,
          .parameters = {test_parameter(), stratify_parameter()}};
}

Splits Holdout::split(const Rows& rows, const Context& context) const {
  if (rows.times.empty()) return share_.draw(rows, 1, context);
  const Timeline timeline(rows);
  const Index steps = timeline.step_count();
  if (steps < 2) throw InvalidInput("holdout needs at least 2 distinct times. Use more data, or leave out --time.");
  return {timeline.split(timeline.step_after(rows.count() - share_.of(rows.count()), 1, steps - 1), steps, 0)};
}

Description Subsample::describe() {
  return {.name = "subsample",
          .summary = "Repeated random test sets",
          .details = "Each repeat is an independent holdout, so a row may be tested many times or never.",
          .capabilities = can::groups,
          .parameters = {test_parameter(), repeats_parameter("25"), stratify_parameter()}};
}

Splits Subsample::split(const Rows& rows, const Context& context) const { return share_.draw(rows, repeats_, context); }

}  // namespace foldwise::splitters
