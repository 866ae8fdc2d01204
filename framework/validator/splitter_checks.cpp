#include <algorithm>

#include "registry/splitting.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

/// `keeps(specimen, training row, test row)` must hold for every such pair.
void check_pairs(const Subject& subject, const std::function<void(Specimen&)>& prepare,
                 const std::function<bool(const Specimen&, Index, Index)>& keeps, const char* fault) {
  for_each_case(subject, [&](const Instance& splitter, Specimen& specimen) {
    prepare(specimen);
    for (const Split& split : draw_splits(splitter, specimen.rows(), Call(subject.services))) {
      for (const Index training : split.training_rows(specimen.rows().count())) {
        expect(std::all_of(split.test.begin(), split.test.end(),
                           [&](Index test) { return keeps(specimen, training, test); }),
               fault);
      }
    }
  });
}

void add_groups(Specimen& specimen) {
  for (Index row = 0; row < specimen.rows().count(); ++row) specimen.groups.push_back(row * 7 % 30);
}

std::vector<double> split_numbers(const Subject& subject, const Instance& splitter, const Specimen& specimen,
                                  const Context& context) {
  Specimen grouped = specimen;
  add_groups(grouped);
  Rows rows = specimen.rows();
  if (subject.component.has(can::groups)) rows.groups = grouped.groups;
  const fw_rows c_rows = bridge::to_c(rows);
  std::vector<double> numbers;
  for (const Split& split : bridge::collect_splits(context.c(), [&](const fw_split_sink* sink) {
         return subject.component.query<fw_splitter>(FW_SPLITTER)->split(splitter.c(), context.c(), &c_rows, sink);
       })) {
    numbers.insert(numbers.end(), split.test.begin(), split.test.end());
    if (split.training) numbers.insert(numbers.end(), split.training->begin(), split.training->end());
  }
  return numbers;
}

}  // namespace

Syllabus splitter_syllabus() {
  const auto sound = [](const Subject& subject) {
    const auto prepare = [&](Specimen& specimen) {
      subject.component.has(can::groups) ? add_groups(specimen) : void();
    };
    check_pairs(
        subject, prepare, [](const Specimen&, Index training, Index test) { return training != test; },
        "a row is on both sides");
  };
  const auto groups = [](const Subject& subject) {
    subject.needs(can::groups, "groups");
    check_pairs(
        subject, add_groups, [](const Specimen& rows, Index a, Index b) { return rows.groups[a] != rows.groups[b]; },
        "a group is on both sides of a split");
  };
  const auto times = [](const Subject& subject) {
    subject.needs(can::times, "times");
    const auto prepare = [](Specimen& specimen) {
      for (Index row = 0; row < specimen.rows().count(); ++row)
        specimen.times.push_back(static_cast<double>(row * 37 % 60));
    };
    check_pairs(
        subject, prepare, [](const Specimen& rows, Index a, Index b) { return rows.times[a] <= rows.times[b]; },
        "it trains on a row that is later than a test row");
  };
  const auto one_row = [](const Subject& subject) {
    for_each_case(subject, [&](const Instance& splitter, Specimen& specimen) {
      try {
        draw_splits(splitter, specimen.subset(Indices{0}).rows(), Call(subject.services));
      } catch (const InvalidInput&) {
        return;
      }
    });
  };
  return {split_numbers, {{"splits", sound}, {"groups", groups}, {"times", times}, {"one-row", one_row}}};
}

}  // namespace foldwise
