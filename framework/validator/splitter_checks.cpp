#include "registry/splitting.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

void add_groups(const Subject& subject, Specimen& specimen) {
  if (subject.excerpt && !subject.excerpt->groups.empty()) {
    specimen.groups = subject.excerpt->groups;
  } else {
    specimen.add_groups();
  }
}

void add_times(const Subject& subject, Specimen& specimen) {
  specimen.add_times();
  if (subject.excerpt && !subject.excerpt->times.empty()) specimen.times = subject.excerpt->times;
}

/// A splitter may require groups. Groups of one row cannot be divided, so only the check `groups` fails for dividing
/// one.
void add_lone_groups(const Subject& subject, Specimen& specimen) {
  if (subject.component.has(can::groups)) specimen.groups = first_indices(specimen.rows().count());
}

/// draw_splits validates the splits, as it does in a study.
void draw_after(const Subject& subject, void (*prepare)(const Subject&, Specimen&)) {
  for_each_case(subject, [&](const Instance& splitter, Specimen& specimen) {
    prepare(subject, specimen);
    draw_splits(splitter, specimen.rows(), Call(subject.services));
  });
}

std::vector<double> split_numbers(const Subject& subject, const Instance& splitter, const Specimen& specimen,
                                  const Context& context) {
  Specimen grouped = specimen;
  grouped.add_groups();
  Rows rows = specimen.rows();
  if (subject.component.has(can::groups))
    std::tie(rows.groups, rows.sides) = std::pair(std::span(grouped.groups), grouped.rows().sides);
  std::vector<double> numbers;
  for (const Split& split : unchecked_splits(splitter, rows, context)) {
    numbers.insert(numbers.end(), split.test.begin(), split.test.end());
    if (split.training) numbers.insert(numbers.end(), split.training->begin(), split.training->end());
  }
  return numbers;
}

}  // namespace

CheckSuite splitter_suite() {
  const auto sound = [](const Subject& subject) { draw_after(subject, add_lone_groups); };
  const auto groups = [](const Subject& subject) {
    subject.needs(can::groups, "groups");
    draw_after(subject, add_groups);
  };
  const auto times = [](const Subject& subject) {
    subject.needs(can::times, "times");
    draw_after(subject, add_times);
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
  return {split_numbers,
          {{"splits", sound},
           {"groups", groups},
           {"times", times},
           {"one-row", one_row},
           side_column_check(split_numbers)}};
}

}  // namespace foldwise
