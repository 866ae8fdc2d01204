// Splitters that test on each unit in turn.
#pragma once

#include <algorithm>
#include <foldwise/splitter.hpp>

#include "units.hpp"

namespace foldwise::splitters {

inline Splits leave_each_out(const Units& units) {
  Splits splits(units.count());
  for (Index unit = 0; unit < units.count(); ++unit) {
    splits[unit].test.assign(units.rows_of(unit).begin(), units.rows_of(unit).end());
  }
  return splits;
}

class LeaveOneOut final : public Splitter {
 public:
  static Description describe() {
    return {.name = "loo",
            .summary = "Leave one row out, or one group",
            .details = "One split a row, or a group, in file order. Nothing is random.",
            .capabilities = can::groups};
  }

  [[nodiscard]] Splits split(const Rows& rows, const Context& /*context*/) const override {
    const Units units(rows);
    units.require(2, "loo");
    return leave_each_out(units);
  }
};

class Given final : public Splitter {
 public:
  static Description describe() {
    return {.name = "given",
            .summary = "The folds that a column gives",
            .details = "One split for each distinct value of the --fold column, in ascending order.",
            .capabilities = can::groups};
  }

  [[nodiscard]] Splits split(const Rows& rows, const Context& /*context*/) const override {
    if (rows.groups.empty()) throw InvalidInput("the splitter given needs a column of folds. Name it with --fold.");
    Splits splits = leave_each_out(Units(rows));
    if (splits.size() < 2) throw InvalidInput("all rows are in one fold. Give the fold column at least 2 values.");
    std::sort(splits.begin(), splits.end(),
              [&](const Split& a, const Split& b) { return rows.groups[a.test[0]] < rows.groups[b.test[0]]; });
    return splits;
  }
};

}  // namespace foldwise::splitters
