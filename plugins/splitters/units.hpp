#pragma once

#include <foldwise/rows.hpp>
#include <string_view>

namespace foldwise::splitters {

/// What a splitter moves as a whole: the groups, or the rows if there are none. Units are numbered in the order in
/// which they first appear, so that no split depends on how the groups are numbered.
class Units {
 public:
  explicit Units(const Rows& rows);

  [[nodiscard]] Index count() const { return std::ssize(starts_) - 1; }
  [[nodiscard]] Index row_count() const { return std::ssize(unit_of_row_); }
  [[nodiscard]] bool are_rows() const { return count() == row_count(); }
  [[nodiscard]] Index of_row(Index row) const { return unit_of_row_[row]; }

  /// In ascending order.
  [[nodiscard]] std::span<const Index> rows_of(Index unit) const {
    return std::span(rows_).subspan(starts_[unit], starts_[unit + 1] - starts_[unit]);
  }

  /// Throws InvalidInput if there are fewer than `needed`.
  void require(Index needed, std::string_view splitter, std::string_view remedy = "Use more data.") const;

 private:
  Indices unit_of_row_;
  Indices starts_;
  Indices rows_;
};

/// The sets of rows whose shares every split keeps: the classes that are present, or else all rows as one. They too
/// are numbered in the order in which they first appear.
class Strata {
 public:
  Strata(const Rows& rows, bool stratify);

  [[nodiscard]] Index count() const { return std::ssize(sizes_); }
  [[nodiscard]] Index of_row(Index row) const { return stratum_of_row_[row]; }
  [[nodiscard]] Index size(Index stratum) const { return sizes_[stratum]; }

  /// The units of each stratum, in order. A mixed group goes with the stratum of which it holds the largest share.
  [[nodiscard]] std::vector<Indices> divide(const Units& units) const;

 private:
  Indices stratum_of_row_;
  Indices sizes_;
};

}  // namespace foldwise::splitters
