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

struct Syllabus {
  Exercise exercise;
  std::vector<Check> checks;
  /// These come first. While one of them fails, a later check that fails too is skipped, as it would only repeat it.
  std::vector<Check> basics{};
};

Syllabus model_syllabus();
/// Of what a model declares beyond the contract of 1.0, and of its use of the study's loss.
std::vector<Check> capability_checks();

/// A model's shortcuts must give what plain fits give.
void check_path(const Subject& subject);
void check_folds(const Subject& subject);
Syllabus blend_syllabus();
Syllabus step_syllabus();
/// Of a step on the most awkward columns that the host may give it.
std::vector<Check> awkward_input_checks();
Syllabus search_syllabus();
Syllabus loss_syllabus();
Syllabus splitter_syllabus();
Syllabus criterion_syllabus();
Syllabus estimator_syllabus();
Syllabus comparison_syllabus();
Syllabus generator_syllabus();

/// A check that looks at what an exercise gives in each case.
Check judging(const char* name, const Exercise& exercise,
              const std::function<void(const Instance&, std::span<const double>)>& judge);

/// That an exercise gives the same when the rows bring a further side column.
Check side_column_check(const Exercise& exercise);

/// Of a kind that this host does not know, it is empty.
Syllabus syllabus_of(const std::string& kind);
/// That of its kind, unless it is a blend, which is never fitted.
Syllabus syllabus_of(const Component& component);

/// The checks of every component, then those of the syllabus.
std::vector<Check> checks_for(const Syllabus& syllabus);

/// Throws Failure.
void expect(bool holds, const std::string& fault);

/// `work` takes long, or may; it must end soon after it is cancelled.
void expect_cancellable(const Subject& subject, const std::function<void(const Context&)>& work);

/// The largest difference, relative to the larger of 1 and the values' size. NaN equals only NaN.
double disagreement(std::span<const double> a, std::span<const double> b);

}  // namespace foldwise
