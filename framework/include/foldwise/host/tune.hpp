// Studies of one model's settings and training sizes. They throw as those of compare.hpp do.
#pragma once

#include <foldwise/criterion.hpp>
#include <foldwise/host/options.hpp>
#include <foldwise/host/result.hpp>
#include <foldwise/host/saved_model.hpp>

namespace foldwise {

struct TuneResult : StudyResult {
  struct Candidate : CandidateInfo {
    double error = undefined;
    double standard_error = undefined;
    double threshold = undefined;
    double training_error = undefined;  ///< Known if a criterion or details were asked for.
    std::vector<Rating> ratings{};      ///< One for each criterion.
    /// Above 0 if the search gave it up after so many splits. It then has no error, and cannot be chosen.
    Index dropped_after = 0;
  };

  std::vector<Candidate> candidates{};  ///< Model after model, in the order in which they were proposed.
  std::vector<CriterionInfo> criteria{};
  Indices picks{};  ///< For each criterion its candidate, or -1.
  Index best = -1;  ///< By StudyOptions::select; -1 if every candidate failed.
};

/// The error of each setting. The winner's own is optimistic; `compare` gives an honest one.
FOLDWISE_API TuneResult tune(const Registry& registry, const Dataset& data, const StudyOptions& options = {});

struct FitResult : StudyResult {
  CandidateInfo candidate{};
  double threshold = undefined;
  NamedNumbers facts{};
  NamedNumbers coefficients{};
  std::optional<SavedModel> model{};             ///< Absent if the fit failed.
  NamedNumbers members{};                        ///< For a blend, the weights of its members, largest first.
  std::vector<CandidateInfo> member_settings{};  ///< In the same order.
  /// The standard errors of the estimated coefficients, by name. Empty if the model has none, or if they would mislead.
  NamedNumbers standard_errors{};
  /// Each slope times the standard deviation of its column. Empty unless the model is linear in its columns.
  NamedNumbers standardized_coefficients{};
  std::vector<std::string> coefficient_notes{};  ///< What the standard errors assume, or why there are none.
};

/// Tunes the one model of `options` if need be, and fits it on all the rows. A blend may come with its members.
FOLDWISE_API FitResult fit(const Registry& registry, const Dataset& data, const StudyOptions& options);

struct CurveResult : StudyResult {
  struct Point {
    Index rows = 0;  ///< The mean over the splits.
    double training_error = undefined;
    double error = undefined;
    Interval interval{};
    std::string failure{};
  };

  struct Curve {
    std::string name{};
    std::vector<Point> points{};
  };

  std::vector<Curve> models{};
};

/// Training and test error against training size, with tuning nested inside each size.
FOLDWISE_API CurveResult curve(const Registry& registry, const Dataset& data, const CurveOptions& options = {});

}  // namespace foldwise
