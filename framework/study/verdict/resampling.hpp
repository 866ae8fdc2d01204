// Which splits models are tested on, and the methods that turn their errors into intervals and tests.
#pragma once

#include <foldwise/host/compare.hpp>

#include "study/problem/scoring.hpp"
#include "study/problem/study.hpp"

namespace foldwise {

/// The splits that the user's options give, or the default ones.
struct OuterSplits {
  std::span<const Index> rows;  ///< Of the data; the splits are of these.
  Splits splits;
  std::string name;
  bool given;
  bool can_refit = true;  ///< False for predictions that were made elsewhere.

  [[nodiscard]] Index smallest_training() const;
};

/// For the study's data: its test file, its --fold column, --split or the default. Warns of classes that are too rare.
OuterSplits outer_splits(const Study& study);

/// For some of its rows, by --split or the default.
OuterSplits split_rows(const Study& study, std::span<const Index> rows);

/// If the user named only one of the two methods, and it draws ordinary splits of its own, makes those the outer ones,
/// so that errors and differences are of the same fits.
void share_own_splits(const Study& study, OuterSplits& outer);

/// The estimator and the comparison of the options, or those that suit the splits.
struct Methods {
  Methods(const Study& study, const OuterSplits& outer);

  std::string estimator_name;
  std::string comparison_name;
  EstimatorHandle estimator;
  ComparisonHandle comparison;
};

/// Outer splits as the estimator and the comparison want them; each may have drawn its own.
class Resampling {
 public:
  /// Throws InvalidInput if a method refuses the splits. Without `compares`, the comparison gets no splits.
  Resampling(const Study& study, const Methods& methods, OuterSplits outer, bool compares);
  Resampling(const Resampling&) = delete;
  Resampling& operator=(const Resampling&) = delete;

  [[nodiscard]] std::span<const Index> rows() const { return outer_.rows; }
  [[nodiscard]] const TestSets& estimating() const { return *estimating_; }
  [[nodiscard]] const TestSets& comparing() const { return comparing_ ? *comparing_ : *estimating_; }
  /// The splits of `estimating`, then any others that `comparing` has.
  [[nodiscard]] std::span<const Split> splits() const { return splits_; }

  /// The part of something with one entry for each of `splits` that belongs to the estimator, or to the comparison.
  template <class T>
  [[nodiscard]] std::span<const T> estimating_part(std::span<const T> all) const {
    return all.first(estimating().count());
  }
  template <class T>
  [[nodiscard]] std::span<const T> comparing_part(std::span<const T> all) const {
    return all.subspan(comparing_ ? estimating().count() : 0, comparing().count());
  }

  void describe(PlanInfo& plan) const;

  /// Warnings go to `call`. A score that is undefined has no interval, nor has a pooled one unless the estimator can
  /// pool.
  [[nodiscard]] Estimate estimate(const LossHandle& loss, const Scored& scored, const Call& call) const;
  /// A score that is undefined or pooled is not tested. The interval is wide enough to hold for one of `contrasts`
  /// that was picked for its size.
  [[nodiscard]] Difference compare(const Scored& a, const Scored& b, const Call& call, Index contrasts = 1) const;

 private:
  [[nodiscard]] Design design(const Rows& rows, std::span<const Split> splits, const LossHandle& loss) const;

  const Study& study_;
  const Methods& methods_;
  OuterSplits outer_;
  bool compares_;
  Splits splits_;
  std::optional<TestSets> estimating_;
  std::optional<TestSets> comparing_;
};

/// Whether the splits define it, so that it can be compared with another.
bool is_testable(const Scored& scored);

std::string estimand_name(Estimand estimand);

}  // namespace foldwise
