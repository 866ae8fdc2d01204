#include "units.hpp"

#include <fmt/core.h>

#include <foldwise/errors.hpp>
#include <numeric>
#include <unordered_map>

namespace foldwise::splitters {

Units::Units(const Rows& rows) : unit_of_row_(first_indices(rows.count())), rows_(unit_of_row_) {
  if (rows.groups.empty()) {
    starts_ = first_indices(rows.count() + 1);
    return;
  }
  std::unordered_map<Index, Index> numbers;
  for (Index row = 0; row < rows.count(); ++row) {
    unit_of_row_[row] = numbers.try_emplace(rows.groups[row], std::ssize(numbers)).first->second;
  }
  starts_.resize(numbers.size() + 1);
  for (const Index unit : unit_of_row_) ++starts_[unit + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  Indices next = starts_;
  for (Index row = 0; row < rows.count(); ++row) rows_[next[of_row(row)]++] = row;
}

void Units::require(Index needed, std::string_view splitter, std::string_view remedy) const {
  if (count() >= needed) return;
  throw InvalidInput(fmt::format("{} needs at least {} {}, but has {}. {}", splitter, needed,
                                 are_rows() ? "rows" : "groups", count(), remedy));
}

Strata::Strata(const Rows& rows, bool stratify) : stratum_of_row_(rows.count()) {
  if (!stratify || rows.class_count() == 0) {
    sizes_ = {rows.count()};
    return;
  }
  Indices numbers(rows.class_count(), -1);
  for (Index row = 0; row < rows.count(); ++row) {
    Index& stratum = numbers[rows.label(row)];
    if (stratum < 0) {
      stratum = count();
      sizes_.push_back(0);
    }
    stratum_of_row_[row] = stratum;
    ++sizes_[stratum];
  }
}

std::vector<Indices> Strata::divide(const Units& units) const {
  std::vector<Indices> members(count());
  Indices held(count());
  for (Index unit = 0; unit < units.count(); ++unit) {
    const auto rows = units.rows_of(unit);
    Index best = of_row(rows.front());
    for (const Index row : rows) {
      const Index stratum = of_row(row);
      if (++held[stratum] * size(best) > held[best] * size(stratum)) best = stratum;
    }
    for (const Index row : rows) held[of_row(row)] = 0;
    members[best].push_back(unit);
  }
  return members;
}

}  // namespace foldwise::splitters
