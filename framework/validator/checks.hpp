// The checks themselves. What applies to a component follows from its kind and its declarations, never from its name.
#pragma once

#include <functional>

#include "registry/call.hpp"
#include "registry/catalog.hpp"
#include "validator/specimen.hpp"

namespace foldwise {

/// Thrown by a check that does not apply. Any other exception is a failure.
struct Skip {
  std::string reason;
};

/// The component under test.
struct Subject {
  const Component& component;
  const Services& services;               ///< With the bundled components, for what it may ask of the host.
  std::string spec;                       ///< From the user, for a component that has a parameter with no default.
  const std::optional<Excerpt>& excerpt;  ///< Of the user's file, if one was given.

  /// The user's rows if it suits them, and otherwise made-up ones for each task that it declares.
  [[nodiscard]] std::vector<Specimen> specimens() const;
  /// Settings from its default search, if it has one: the first, and about `steps` more that are spread evenly.
  [[nodiscard]] std::vector<Instance> instances(const Specimen& specimen, std::size_t steps = 2) const;
  /// Of a bundled loss.
  [[nodiscard]] std::shared_ptr<const Instance> loss(const std::string& loss_spec) const;
  void needs(Capabilities capability, const char* name) const;
};

struct Check {
  const char* name;
  std::function<void(const Subject&)> run;
};

/// Puts one instance to its ordinary use, and returns every number that came of it.
using Exercise = std::function<std::vector<double>(const Subject&, const Instance&, const Specimen&, const Context&)>;

struct Syllabus {
  Exercise exercise;
  std::vector<Check> checks;
};

Syllabus model_syllabus();
/// Of what a model declares beyond the contract of 1.0, and of its use of the study's loss.
std::vector<Check> capability_checks();
Syllabus loss_syllabus();
Syllabus splitter_syllabus();
Syllabus criterion_syllabus();
Syllabus estimator_syllabus();
Syllabus comparison_syllabus();
Syllabus generator_syllabus();

/// A check that looks at what an exercise gives in each case.
Check judging(const char* name, const Exercise& exercise,
              const std::function<void(const Instance&, std::span<const double>)>& judge);

/// The checks of every kind, then those of this one.
std::vector<Check> checks_for(const std::string& kind);

/// Throws Failure.
void expect(bool holds, const std::string& fault);

/// Calls `body` for each specimen of the subject, and each of its instances.
void for_each_case(const Subject& subject, const std::function<void(const Instance&, Specimen&)>& body);

/// The largest difference, relative to the larger of 1 and the values' size. NaN equals only NaN.
double disagreement(std::span<const double> a, std::span<const double> b);

}  // namespace foldwise
