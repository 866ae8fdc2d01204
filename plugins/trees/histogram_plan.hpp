#pragma once

#include "bundles.hpp"
#include "tally.hpp"

namespace foldwise::trees {

/// How the histograms of one boosted tree are laid out and filled. A leaf keeps the running sums of all the tree's
/// columns in one RunningSums, each column after the other. So one loop subtracts them all, and one loop searches all
/// the columns that need no special care, however few bins each has.
class HistogramPlan {
 public:
  /// The positions of one column.
  struct Section {
    Index column = 0;
    Index first = 0;
    Index size = 0;

    [[nodiscard]] RunningSums of(const RunningSums& histogram) const { return histogram.slice(first, size); }
  };

  HistogramPlan(const BinnedTable& table, Index row_count);

  /// Plans for these columns, which are ascending.
  void choose(std::span<const Index> columns);

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] std::span<const Section> sections() const { return sections_; }
  /// The leading sections, which belong to numeric columns without gaps. Together they fill a whole number of vectors.
  [[nodiscard]] std::span<const Section> plain_sections() const { return sections().first(plain_count_); }
  /// The sections of categories and of columns with gaps. Each fills a whole number of vectors by itself.
  [[nodiscard]] std::span<const Section> other_sections() const { return sections().subspan(plain_count_); }
  [[nodiscard]] const Section& section_at(Index position) const;

  /// Sums the rows into `histogram`, which has size() positions.
  void fill(const NodeRows& node, const RunningSums& histogram);

 private:
  /// One array of bytes to tally: a bundle, or a single column if `bundle` is null.
  struct Strip {
    Index column = 0;
    const Bundle* bundle = nullptr;
  };

  static constexpr Index not_chosen = -1;

  void lay_out(std::span<const Index> columns);
  void choose_strips(std::span<const Index> columns);
  void take(Index member, const Strip& strip, const RunningSums& histogram);

  const BinnedTable& table_;
  Bundles bundles_;
  Tally tally_;
  Indices chosen_;
  std::vector<Section> sections_;
  Indices section_of_column_;
  Index plain_count_ = 0;
  Index size_ = 0;
  std::vector<Strip> strips_;
  std::vector<ByteCells> strip_cells_;
  Indices wide_columns_;
};

}  // namespace foldwise::trees
