// Checks a step's contract on ordinary rows.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "text/words.hpp"
#include "validator/cross_fitting.hpp"
#include "validator/sparse_specimen.hpp"
#include "validator/step_rows.hpp"
#include "validator/step_trials.hpp"

namespace foldwise {
namespace {

std::vector<double> exercise_step(const Subject& /*subject*/, const Instance& step, const Specimen& specimen,
                                  const Context& context) {
  const std::unique_ptr<Transform> transform = fit_step(step, specimen, context);
  std::vector<double> numbers = cells_of(transform->apply_to_training(specimen.training({}), context));
  for (const double number : answers_of(step, *transform, specimen.matrix(), context)) numbers.push_back(number);
  return numbers;
}

/// Fresh rows for made-up data. For a user's data, the first training rows stand in for them.
Specimen test_rows(const Subject& subject, const Specimen& training) {
  if (!training.made_up) return training.subset(first_indices(std::min<Index>(training.rows().count(), 40)));
  return step_rows(subject.component, subject.specimen(40, 4, training.class_count, 99));
}

/// A step that was fitted to `training`, with rows to test it on.
struct FittedCase {
  const Instance& step;
  Transform& transform;
  const Specimen& training;
  const Specimen& test;
  const Context& context;
};

void for_each_fit(const Subject& subject, const std::function<void(const FittedCase&)>& body) {
  for_each_case(subject, [&](const Instance& step, Specimen& training) {
    const Call call(subject.services);
    body({step, *fit_step(step, training, call), training, test_rows(subject, training), call});
  });
}

/// Checks the columns' names and sources. StepHandle validates the shape and the cells, as it does in a study.
void check_columns(const Subject& subject) {
  for_each_fit(subject, [](const FittedCase& fit) {
    std::set<std::string> names;
    for (const NewColumn& column : fit.transform.columns()) {
      expect(!column.name.empty(), "one of its columns has no name");
      expect(names.insert(column.name).second, fmt::format("two of its columns are named {}", in_quotes(column.name)));
      expect(column.source.empty() || std::ranges::count(fit.training.headings(), column.source, &Heading::source) > 0,
             fmt::format("its column {} has the source {}, which none of the columns that it was given has",
                         in_quotes(column.name), in_quotes(column.source)));
    }
    std::ignore = fit.transform.apply(fit.test.matrix(), fit.context);
  });
}

void check_training_rows(const Subject& subject) {
  for_each_fit(subject, [](const FittedCase& fit) {
    std::ignore = fit.transform.apply_to_training(fit.training.training({}), fit.context);
  });
}

/// Checks apply(invert(apply(y))) = apply(y). It does not demand invert(apply(y)) = y, since a step may lose
/// information, as one that clips the target does.
void check_inverse(const Subject& subject) {
  subject.needs(can::on_target, "on_target");
  for_each_fit(subject, [&](const FittedCase& fit) {
    const std::vector<double> changed = cells_of(fit.transform.apply(fit.training.matrix(), fit.context));
    expect(std::ranges::none_of(changed, [](double cell) { return std::isnan(cell); }), "it gave a missing target");
    Specimen restored = fit.training;
    restored.features = changed;
    fit.transform.invert(restored.features, fit.context);
    expect_close(subject, cells_of(fit.transform.apply(restored.matrix(), fit.context)), changed,
                 "invert does not undo apply, so its predictions would not be in the units of the target");
  });
}

void check_step_saving(const Subject& subject) {
  if (!subject.component.offers(FW_STEP_STATE)) throw Skip{"it cannot be saved"};
  for_each_fit(subject, [](const FittedCase& fit) {
    expect_same_after_loading(fit.step, fit.transform, fit.test, fit.context);
  });
}

/// Bytes that are cut short must be refused. A changed byte may go unnoticed, but must not lead to a crash.
void check_damaged_state(const Subject& subject) {
  if (!subject.component.offers(FW_STEP_STATE)) throw Skip{"it cannot be saved"};
  for_each_fit(subject, [](const FittedCase& fit) {
    const auto works = [&](std::string_view state) {
      try {
        answers_of(fit.step, *load_step(fit.step, state, fit.test, fit.context), fit.test.matrix(), fit.context);
        return true;
      } catch (const std::exception&) {
        return false;
      }
    };
    const std::string state = state_of(fit.transform);
    if (state.empty()) return;
    expect(!works(state.substr(0, state.size() / 2)), "it loaded half of its saved state without complaint");
    // An odd stride reaches every byte of an eight-byte number in turn.
    for (std::size_t at = 0; at < state.size(); at += (state.size() / 200) | 1U) {
      std::string damaged = state;
      damaged[at] = static_cast<char>(damaged[at] ^ 0x55);
      works(damaged);
    }
  });
}

void check_row_by_row(const Subject& subject) {
  for_each_fit(subject, [&](const FittedCase& fit) {
    const auto apply_to = [&](std::span<const Index> rows) {
      return cells_of(fit.transform.apply(fit.test.subset(rows).matrix(), fit.context));
    };
    Indices rows = first_indices(fit.test.rows().count());
    const std::vector<double> together = apply_to(rows);
    const Index width = std::ssize(together) / std::ssize(rows);
    std::reverse(rows.begin(), rows.end());
    expect_close(subject, apply_to(rows), gather<double>(together, rows, width),
                 "what a row becomes depends on the order of the rows, or on earlier calls");
    for (const Index row : rows) {
      expect_close(subject, apply_to({&row, 1}), gather<double>(together, {&row, 1}, width),
                   "what a row becomes depends on the other rows of the call; learn only in fit");
    }
  });
}

void check_no_row(const Subject& subject) {
  for_each_fit(subject, [](const FittedCase& fit) {
    answers_of(fit.step, fit.transform, fit.test.matrix().slice(0, 0), fit.context);
  });
}

/// A step must not keep pointers into its training set. The set is overwritten, and not freed, so that such a pointer
/// reliably changes the answers.
void check_pointers(const Subject& subject) {
  for_each_fit(subject, [&](const FittedCase& fit) {
    Specimen lent = fit.training;
    const std::unique_ptr<Transform> transform =
        fit_step(Instance(subject.component, fit.step.setting(), fit.context), lent, fit.context);
    const std::vector<double> before = answers_of(fit.step, *transform, fit.test.matrix(), fit.context);
    for (std::vector<double>* cells : {&lent.features, &lent.targets, &lent.side_values}) std::ranges::fill(*cells, 0);
    lent.texts.overwrite();
    expect(disagreement(before, answers_of(fit.step, *transform, fit.test.matrix(), fit.context)) == 0,
           "its answers changed with the memory of its training set, which is only lent to fit; copy what it needs");
  });
}

/// Any step may be given weights, whether it uses them or not.
void check_step_weights(const Subject& subject) {
  for_each_case(subject, [&](const Instance& step, Specimen& specimen) {
    const std::vector<double> without = exercise_step(subject, step, specimen, Call(subject.services));
    specimen.weights.assign(specimen.targets.size(), 1);
    expect_close(subject, without, exercise_step(subject, step, specimen, Call(subject.services)),
                 "weights of 1 changed its answers");
    specimen.add_weights();
    exercise_step(subject, step, specimen, Call(subject.services));
  });
}

void check_step_sparse(const Subject& subject) {
  if (subject.component.offers(FW_SPARSE)) subject.needs(can::on_numbers, "on_numbers");
  for_each_sparse_case(
      subject, [&](std::span<const Instance> steps, const SparseSpecimen& training, const SparseSpecimen& test) {
        const Call call(subject.services);
        const std::string fault = "it gives other numbers than on dense ones";
        for (const Instance& step : steps) {
          const std::unique_ptr<Transform> dense = fit_step(step, training.dense(), call);
          const std::unique_ptr<Transform> sparse = StepHandle(step).fit(training.training({}), call);
          expect(std::ranges::equal(dense->columns(), sparse->columns(), {}, &NewColumn::name, &NewColumn::name),
                 "it gives other columns than on dense ones");
          expect_close(subject, cells_of(sparse->apply_to_training(training.training({}), call)),
                       cells_of(dense->apply_to_training(training.dense().training({}), call)), fault);
          const std::vector<double> plain = cells_of(dense->apply(test.dense().matrix(), call));
          expect_close(subject, cells_of(dense->apply(test.matrix(), call)), plain, fault);
          expect_close(subject, cells_of(sparse->apply(test.matrix(), call)), plain, fault);
          expect_close(subject, cells_of(sparse->apply(test.dense().matrix(), call)), plain, fault);
        }
      });
}

void check_step_cancellation(const Subject& subject) {
  const Index classes = class_counts_of(subject.component.description()).front();
  const Specimen large = step_rows(subject.component, subject.specimen(20'000, 4, classes));
  const Instance step = subject.instances(large).back();
  expect_cancellable(subject, [&](const Context& context) {
    std::ignore = fit_step(step, large, context)->apply_to_training(large.training({}), context);
  });
}

}  // namespace

CheckSuite step_suite() {
  CheckSuite suite{.exercise = exercise_step,
                   .checks = {{"row-by-row", check_row_by_row},
                              {"keeps-no-pointer", check_pointers},
                              {"damaged-state", check_damaged_state},
                              {"no-row", check_no_row},
                              {"unit-weights", check_step_weights},
                              {"sparse", check_step_sparse},
                              {"cross-fitting", check_cross_fitting},
                              {"cancellation", check_step_cancellation},
                              side_column_check(exercise_step)},
                   .basics = {{"columns", check_columns},
                              {"training-rows", check_training_rows},
                              {"inverse", check_inverse},
                              {"save-and-load", check_step_saving}}};
  for (Check& check : awkward_input_checks()) suite.checks.push_back(std::move(check));
  return suite;
}

}  // namespace foldwise
