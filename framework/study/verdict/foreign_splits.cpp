#include "study/verdict/foreign_splits.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "options/messages.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The lines of each fold. Folds are ordered by their values, or with --time by their earliest times.
std::vector<Indices> lines_by_fold(const Data& data) {
  std::map<Index, Indices> by_value;
  for (Index line = 0; line < data.row_count(); ++line)
    by_value[data.folds.empty() ? 0 : data.folds[line]].push_back(line);
  std::vector<Indices> folds;
  for (auto& [value, lines] : by_value) folds.push_back(std::move(lines));
  if (data.times.empty()) return folds;
  const auto start = [&](const Indices& lines) { return std::ranges::min(gather<double>(data.times, lines)); };
  std::stable_sort(folds.begin(), folds.end(), [&](const Indices& a, const Indices& b) { return start(a) < start(b); });
  return folds;
}

/// Whether each class's count differs by at most 1 between the test sets. Counts cannot show whether folds of groups
/// were stratified, so those are assumed to be, which can only widen an interval.
bool look_stratified(const Rows& rows, const Splits& splits) {
  if (rows.class_count() == 0 || splits.size() < 2 || !rows.times.empty()) return false;
  std::vector<Indices> counts(rows.class_count(), Indices(splits.size()));
  for (std::size_t split = 0; split < splits.size(); ++split) {
    for (const Index row : splits[split].test) ++counts[rows.label(row)][split];
  }
  const auto is_even = [](const Indices& some) { return std::ranges::max(some) - std::ranges::min(some) <= 1; };
  const bool leaves_one_out = splits.front().test.size() == 1;
  return !leaves_one_out && (!rows.groups.empty() || std::all_of(counts.begin(), counts.end(), is_even));
}

/// Detects the predictions of repeated cross-validation in regression: there are many distinct targets, and their
/// counts have a common divisor above 1.
bool targets_come_in_copies(const Data& data) {
  std::map<double, Index> counts;
  for (const double target : data.targets) ++counts[target];
  Index copies = 0;
  for (const auto& [target, count] : counts) copies = std::gcd(copies, count);
  return data.class_count() == 0 && counts.size() >= 20 && copies > 1;
}

void warn_of_unnamed_roles(const Study& study) {
  const Data& data = study.problem.data();
  const Repeats& repeats = data.repeats;
  const bool lacks_folds = data.folds.empty() && !repeats.split.empty();
  const bool lacks_rows =
      data.row_ids.empty() && data.groups.empty() && (!repeats.row.empty() || targets_come_in_copies(data));
  if (lacks_folds || lacks_rows) {
    const std::string fold = compose("[fold {}]", repeats.split.empty() ? "COL" : as_argument(repeats.split));
    const std::string row = compose("[row {}]", repeats.row.empty() ? "COL" : as_argument(repeats.row));
    study.diagnostics.warn(compose(
        "These look like predictions from {}cross-validation. If they are, the intervals are too narrow: pass {}.",
        lacks_rows ? "repeated " : "",
        !lacks_rows          ? fold
        : data.folds.empty() ? fold + " and " + row
                             : row));
  } else if (!repeats.subject.empty()) {
    study.diagnostics.warn(
        compose("Column {0} repeats its values, so the intervals may be too narrow. If it names a subject with "
                "several rows, pass [group {1}]; if it names a row that several folds predict, [row {1}].",
                in_quotes(repeats.subject), as_argument(repeats.subject)));
  }
}

}  // namespace

ForeignSplits::ForeignSplits(const Study& study) : lines_(lines_by_fold(study.problem.data())) {
  const Data& data = study.problem.data();
  const Indices row_of = identify_rows(data);
  for (Indices& lines : lines_) {
    std::stable_sort(lines.begin(), lines.end(), [&](Index a, Index b) { return row_of[a] < row_of[b]; });
    const Indices& test = splits_.emplace_back(Split{gather<Index>(row_of, lines)}).test;
    const auto twin = std::adjacent_find(test.begin(), test.end());
    if (twin == test.end()) continue;
    throw InvalidInput(compose(
        "data rows {} and {} have the same [row]{}.", data.row_numbers[lines[twin - test.begin()]],
        data.row_numbers[lines[twin - test.begin() + 1]],
        data.folds.empty() ? compose(".\nName the column of their splits with [fold]")
                           : compose(" and the same [fold].\nGive each fold of each repeat a value of its own")));
  }
  if (splits_.size() == 1) splits_.front().training.emplace();
  if (splits_.size() > 1 && !data.times.empty()) train_on_earlier_folds(study);
  number_repeats();
  const bool stratified = look_stratified(RowSubset(data.rows(), rows_).view(), splits_);
  for (Split& split : splits_) split.stratified = stratified;
  warn_of_unnamed_roles(study);
}

OuterSplits ForeignSplits::outer() const {
  return {rows_, splits_, splits_.size() == 1 ? "one test set" : "the given folds", true, false};
}

/// Fills in `rows_`, and returns each line's position among them.
Indices ForeignSplits::identify_rows(const Data& data) {
  if (data.row_ids.empty()) return rows_ = first_indices(data.row_count());
  std::map<Index, Index> first_lines;
  for (Index line = 0; line < data.row_count(); ++line) {
    const Index first = first_lines.emplace(data.row_ids[line], line).first->second;
    const auto agree = [&](const auto& values) { return values.empty() || values[first] == values[line]; };
    if (agree(data.targets) && agree(data.weights) && agree(data.groups) && agree(data.times)) continue;
    throw InvalidInput(compose(
        "data rows {} and {} have the same [row], but differ in their target, weight, group or time.\nName a column "
        "that identifies a row. For the subject that it belongs to, use [group].",
        data.row_numbers[first], data.row_numbers[line]));
  }
  std::map<Index, Index> positions;
  for (const auto& [id, line] : first_lines) {
    positions[id] = std::ssize(rows_);
    rows_.push_back(line);
  }
  Indices row_of;
  for (const Index id : data.row_ids) row_of.push_back(positions[id]);
  return row_of;
}

/// A new repeat starts with the first fold that tests a row again.
void ForeignSplits::number_repeats() {
  Indices last_repeat(rows_.size(), -1);
  Index repeat = 0;
  for (Split& split : splits_) {
    if (std::any_of(split.test.begin(), split.test.end(), [&](Index row) { return last_repeat[row] == repeat; }))
      ++repeat;
    for (const Index row : split.test) last_repeat[row] = repeat;
    split.tag = repeat;
  }
}

/// Gives each split the rows before its first test time as its training set. Rows before the first fold are not in the
/// file, so these sets are smaller than the real ones were.
void ForeignSplits::train_on_earlier_folds(const Study& study) {
  const std::vector<double> times = gather<double>(study.problem.data().times, rows_);
  const auto span_of = [&](const Split& split) { return std::ranges::minmax(gather<double>(times, split.test)); };
  for (Split& split : splits_) {
    const double start = span_of(split).min;
    std::erase_if(split.training.emplace(first_indices(std::ssize(rows_))),
                  [&](Index row) { return times[row] >= start; });
  }
  if (span_of(splits_.front()).max > span_of(splits_.back()).min) {
    study.diagnostics.warn(
        "The first fold and the last overlap in time. If the models were trained on rows later than those that they "
        "predict, these errors are too low for a forecast.");
  }
}

}  // namespace foldwise
