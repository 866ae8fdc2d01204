// Checks a step on the most awkward input that its declared capabilities allow the host to give it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "text/words.hpp"
#include "validator/step_rows.hpp"
#include "validator/step_trials.hpp"

namespace foldwise {
namespace {

struct AwkwardRows {
  Alteration alter = [](Specimen& /*specimen*/, bool /*is_test*/) {};
  Index rows = 600;
  Index levels = 7;
  /// Some column is constant or empty. The step may refuse such rows, but must not answer with 0 / 0.
  bool degenerate = false;
};

void expect_no_empty_column(const Transform& transform, const NewRows& training_rows) {
  const NewRows dense(training_rows.view());
  const Matrix cells = dense.view();
  for (Index column = 0; column < cells.columns; ++column) {
    const auto is_gap = [&](Index row) { return std::isnan(cells(row, column)); };
    if (!std::ranges::all_of(first_indices(cells.rows), is_gap)) continue;
    throw Failure(fmt::format("its column {} is NaN in every training row; does it divide by a spread of 0?",
                              in_quotes(transform.columns()[column].name)));
  }
}

void try_awkward_fit(const Instance& step, const Specimen& training, const Specimen& test, bool degenerate,
                     const Context& context) {
  try {
    const std::unique_ptr<Transform> transform = fit_step(step, training, context);
    const NewRows made = transform->apply_to_training(training.training({}), context);
    if (degenerate) expect_no_empty_column(*transform, made);
    answers_of(step, *transform, test.matrix(), context);
    if (step.component().offers(FW_STEP_STATE)) expect_same_after_loading(step, *transform, test, context);
  } catch (const InvalidInput&) {
    if (!degenerate) throw;
  }
}

/// On such rows the step must fit and give valid cells, and the same cells after it is saved and loaded.
void try_awkward_rows(const Subject& subject, const AwkwardRows& awkward) {
  for (const Index classes : class_counts_of(subject.component.description())) {
    const Specimen training = step_rows(subject.component, subject.specimen(awkward.rows, 4, classes),
                                        {awkward.levels, [&](Specimen& rows) { awkward.alter(rows, false); }});
    const Specimen test = step_rows(subject.component, subject.specimen(40, 4, classes, 99),
                                    {awkward.levels, [&](Specimen& rows) { awkward.alter(rows, true); }});
    for (const Instance& step : subject.instances(training))
      try_awkward_fit(step, training, test, awkward.degenerate, Call(subject.services));
  }
}

bool is_category(const Specimen& specimen, Index column) {
  return specimen.headings()[column].kind == FW_COLUMN_CATEGORY;
}

void set_texts(Specimen& specimen, const std::function<std::string(Index row, const std::string& text)>& cell) {
  std::vector<std::string> texts = specimen.texts.texts();
  for (Index at = 0; at < std::ssize(texts); ++at) texts[at] = cell(at / specimen.columns, texts[at]);
  specimen.texts = TextCells(std::move(texts));
}

void check_one_row(const Subject& subject) { try_awkward_rows(subject, {.rows = 1, .levels = 1, .degenerate = true}); }

void check_one_class(const Subject& subject) {
  const auto alter = [](Specimen& specimen, bool is_test) {
    if (!is_test) std::ranges::fill(specimen.targets, 1);
  };
  try_awkward_rows(subject, {.alter = alter, .degenerate = true});
}

/// First one column is constant in training, and then all are.
void check_constant_columns(const Subject& subject) {
  if (subject.component.has(can::on_target)) throw Skip{"one-class gives it a constant target"};
  for (const Index count : {1, 4}) {
    const auto alter = [&](Specimen& specimen, bool is_test) {
      if (is_test) return;
      if (subject.component.has(can::on_text))
        return set_texts(specimen, [](Index /*row*/, const std::string& /*text*/) { return "all the same"; });
      for (Index column = 0; column < count; ++column)
        specimen.set_column(column, [](Index /*row*/, double /*value*/) { return 0; });
    };
    try_awkward_rows(subject, {.alter = alter, .levels = 1, .degenerate = true});
  }
}

/// Column 0 has some gaps, column 1 only gaps in training, column 2 gaps only in the test rows, and column 3 few gaps.
/// The first test row has no value at all. Gaps in categories are left to check_step_categories.
void check_step_gaps(const Subject& subject) {
  if (!subject.component.has(can::on_dates)) subject.needs(can::on_numbers | can::gaps, "gaps in numbers");
  try_awkward_rows(subject, {[](Specimen& specimen, bool is_test) {
                     const auto set_gaps = [&](Index column, const std::function<bool(Index)>& is_gap) {
                       if (!is_category(specimen, column))
                         specimen.set_column(column,
                                             [&](Index row, double value) { return is_gap(row) ? undefined : value; });
                     };
                     set_gaps(0, [](Index row) { return row % 4 == 0; });
                     set_gaps(1, [&](Index row) { return !is_test || row % 2 == 0; });
                     set_gaps(2, [&](Index row) { return is_test && row % 3 == 0; });
                     set_gaps(3, [](Index row) { return row % 50 == 0; });
                   }});
}

/// Tries 300 levels, more than a byte can hold, and test rows with an unseen level. A step that takes codes but no gaps
/// is spared the latter, since the host maps it to a known level. If it takes gaps, the last column has no level.
void check_step_categories(const Subject& subject) {
  const Component& step = subject.component;
  subject.needs(can::on_categories, "on_categories");
  const bool codes_with_gaps = step.has(can::categories | can::gaps);
  const auto alter = [&](Specimen& specimen, bool is_test) {
    if (step.has(can::categories) && !codes_with_gaps) return;
    for (Index column = 0; column < specimen.columns; ++column) {
      if (!is_category(specimen, column)) continue;
      // Gaps start only after every level has occurred once, so that training still has all the levels.
      const Index first_gap = is_test ? 0 : specimen.headings()[column].level_count;
      if (is_test || codes_with_gaps)
        specimen.set_column(
            column, [&](Index row, double code) { return row >= first_gap && row % 5 == 0 ? undefined : code; });
    }
    if (!codes_with_gaps) return;
    specimen.set_column(3, [](Index /*row*/, double /*code*/) { return undefined; });
    specimen.declare_category(3, 0);
  };
  try_awkward_rows(subject, {.alter = alter, .levels = step.has(can::categories) ? 300 : 20});
}

/// Large numbers, a large offset and small numbers.
void check_step_unscaled(const Subject& subject) {
  subject.needs(can::on_numbers | can::unscaled, "unscaled numbers");
  try_awkward_rows(subject, {[](Specimen& specimen, bool /*is_test*/) {
                     specimen.set_column(0, [](Index /*row*/, double value) { return 1e12 * value; });
                     specimen.set_column(1, [](Index /*row*/, double value) { return 1.7e9 + 1e4 * value; });
                     if (!is_category(specimen, 2))
                       specimen.set_column(2, [](Index /*row*/, double value) { return 1e-9 * value; });
                   }});
}

/// Texts that are empty, have no word, are in other scripts or are very long. Then a training set with no word at all.
void check_texts(const Subject& subject) {
  subject.needs(can::on_text, "on_text");
  const std::array<std::string, 6> odd{"",
                                       " \t\n",
                                       "?!...",
                                       "Ünïcödé 東京 مرحبا 🙂",
                                       "words that training never saw",
                                       std::string(20'000, 'z')};
  const auto some = [&](Specimen& specimen, bool is_test) {
    set_texts(specimen, [&](Index row, const std::string& text) {
      return row < std::ssize(odd) && (is_test || row != 4) ? odd[row] : text;
    });
  };
  try_awkward_rows(subject, {.alter = some, .rows = 120});
  const auto none = [](Specimen& specimen, bool is_test) {
    if (!is_test) set_texts(specimen, [](Index /*row*/, const std::string& /*text*/) { return ""; });
  };
  try_awkward_rows(subject, {.alter = none, .rows = 120, .degenerate = true});
}

/// Dates around 1900, fractions of a second, whole days, and test rows from the year 9000.
void check_dates(const Subject& subject) {
  subject.needs(can::on_dates, "on_dates");
  try_awkward_rows(subject, {[](Specimen& specimen, bool is_test) {
                     specimen.set_column(0, [](Index /*row*/, double date) { return date - 3.9e9; });
                     specimen.set_column(1, [](Index /*row*/, double date) { return 1.7e9 + date / 1e8; });
                     specimen.set_column(2,
                                         [](Index /*row*/, double date) { return 86'400 * std::floor(date / 86'400); });
                     specimen.set_column(3, [&](Index /*row*/, double date) { return is_test ? date + 2.2e11 : date; });
                   }});
}

}  // namespace

std::vector<Check> awkward_input_checks() {
  return {{"one-row", check_one_row},
          {"one-class", check_one_class},
          {"constant-columns", check_constant_columns},
          {"gaps", check_step_gaps},
          {"categories", check_step_categories},
          {"unscaled", check_step_unscaled},
          {"texts", check_texts},
          {"dates", check_dates}};
}

}  // namespace foldwise
