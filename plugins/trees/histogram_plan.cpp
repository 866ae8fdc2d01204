#include "histogram_plan.hpp"

#include <algorithm>

namespace foldwise::trees {

HistogramPlan::HistogramPlan(const BinnedTable& table, Index row_count)
    : table_(table), bundles_(table, row_count), tally_(table), section_of_column_(table.column_count(), not_chosen) {}

void HistogramPlan::choose(std::span<const Index> columns) {
  if (std::equal(columns.begin(), columns.end(), chosen_.begin(), chosen_.end())) return;
  for (const Index column : chosen_) section_of_column_[column] = not_chosen;
  chosen_.assign(columns.begin(), columns.end());
  lay_out(columns);
  choose_strips(columns);
}

void HistogramPlan::lay_out(std::span<const Index> columns) {
  const auto is_plain = [&](Index column) { return !table_.bins(column).is_category() && !table_.has_gaps(column); };
  const auto append = [&](Index column, Index multiple) {
    section_of_column_[column] = std::ssize(sections_);
    sections_.push_back({column, size_, rounded_up(table_.bins(column).count, multiple)});
    size_ += sections_.back().size;
  };
  sections_.clear();
  size_ = 0;
  for (const Index column : columns) {
    if (is_plain(column)) append(column, Tally::bins_taken_together);
  }
  plain_count_ = std::ssize(sections_);
  size_ = whole_vectors(size_);
  if (plain_count_ > 0) sections_.back().size = size_ - sections_.back().first;
  for (const Index column : columns) {
    if (!is_plain(column)) append(column, lanes);
  }
}

void HistogramPlan::choose_strips(std::span<const Index> columns) {
  strips_.clear();
  strip_cells_.clear();
  wide_columns_.clear();
  std::vector<bool> is_bundled(table_.column_count());
  const auto is_chosen = [&](const Bundle::Digit& digit) { return section_of_column_[digit.column] != not_chosen; };
  for (const Bundle& bundle : bundles_.all()) {
    if (std::count_if(bundle.digits.begin(), bundle.digits.end(), is_chosen) < 2) continue;
    for (const Bundle::Digit& digit : bundle.digits) is_bundled[digit.column] = true;
    strips_.push_back({.bundle = &bundle});
    strip_cells_.push_back(bundle.cells);
  }
  for (const Index column : columns) {
    if (!table_.bins(column).fits_bytes()) {
      wide_columns_.push_back(column);
    } else if (!is_bundled[column]) {
      strips_.push_back({.column = column});
      strip_cells_.push_back(table_.byte_cells(column));
    }
  }
}

const HistogramPlan::Section& HistogramPlan::section_at(Index position) const {
  return *std::partition_point(sections_.begin(), sections_.end(),
                               [&](const Section& section) { return section.first + section.size <= position; });
}

void HistogramPlan::fill(const NodeRows& node, const RunningSums& histogram) {
  for (Index first = 0; first < std::ssize(strips_);) {
    const Index count = Tally::next_pass(std::ssize(strips_) - first);
    tally_.add(std::span(strip_cells_).subspan(first, count), node);
    for (Index member = 0; member < count; ++member) take(member, strips_[first + member], histogram);
    first += count;
  }
  for (const Index column : wide_columns_) {
    tally_.add_wide(column, node);
    tally_.take_wide(sections_[section_of_column_[column]].of(histogram));
  }
}

void HistogramPlan::take(Index member, const Strip& strip, const RunningSums& histogram) {
  if (strip.bundle == nullptr)
    return tally_.take_all(member, sections_[section_of_column_[strip.column]].of(histogram));
  Index combinations = strip.bundle->combinations;
  for (const Bundle::Digit& digit : strip.bundle->digits) {
    const Index section = section_of_column_[digit.column];
    combinations /= digit.base;
    tally_.take_digit(member, digit, combinations,
                      section != not_chosen ? sections_[section].of(histogram) : RunningSums{});
  }
}

}  // namespace foldwise::trees
