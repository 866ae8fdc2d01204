// The checks themselves. What applies to a component follows from its kind and its declarations, never from its name.
#pragma once

#include <functional>

#include "validator/subject.hpp"

namespace foldwise {

/// Thrown by a check that passes, but has found something that the author should know of.
struct Caution {
  std::string advice;
};

struct Check {
  const char* name;
  std::function<void(const Subject&)> run;
};

/// The checks for one kind of component.
struct CheckSuite {
  /// The ordinary use, on which the checks that all kinds share are run.
  Exercise exercise;
  std::vector<Check> checks;
  /// These run first. If one fails, a later check that also fails is reported as skipped, so one fault shows once.
  std::vector<Check> basics{};
};

CheckSuite model_suite();
CheckSuite blend_suite();
CheckSuite step_suite();
CheckSuite search_suite();
CheckSuite loss_suite();
CheckSuite splitter_suite();
CheckSuite criterion_suite();
CheckSuite estimator_suite();
CheckSuite comparison_suite();
CheckSuite generator_suite();

/// For a model: the capabilities and extensions that it declares, and its use of the study's loss.
std::vector<Check> capability_checks();
/// For a model: its shortcuts must give what plain fits give.
void check_path(const Subject& subject);
void check_folds(const Subject& subject);
/// For a step: the most awkward columns that the host may give it.
std::vector<Check> awkward_input_checks();

/// A check that runs `exercise` on every case, and passes its numbers to `judge`, which throws if they are wrong.
Check judging(const char* name, const Exercise& exercise,
              const std::function<void(const Instance&, std::span<const double>)>& judge);

/// A check that `exercise` gives the same numbers when the rows also carry another component's side column.
Check side_column_check(const Exercise& exercise);

/// Empty for a kind that this host does not know.
CheckSuite suite_of(const std::string& kind);
/// The suite of its kind. A blend is a model that is never fitted, and has a suite of its own.
CheckSuite suite_of(const Component& component);

/// All the checks in running order: `declarations`, the basics, those that all kinds share, and the suite's own.
std::vector<Check> checks_for(const CheckSuite& suite);

/// Throws Failure with the message `fault` unless the condition holds.
void expect(bool holds, const std::string& fault);

/// Starts `work`, cancels it after 50 ms, and expects it to end within 2 s.
void expect_cancellable(const Subject& subject, const std::function<void(const Context&)>& work);

/// The largest |a - b| / max(1, |a|, |b|) over the elements. NaN equals only NaN. Infinite if the sizes differ.
double disagreement(std::span<const double> a, std::span<const double> b);

}  // namespace foldwise
