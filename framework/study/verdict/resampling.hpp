// Which splits models are tested on, and the methods that turn their errors into intervals and tests.
#pragma once

#include <foldwise/host/compare.hpp>

#include "study/problem/scoring.hpp"
#include "study/problem/study.hpp"

namespace foldwise {

/// The splits that the user's options give, or the default ones.
struct OuterSplits {
  std::span<const Index> rows;  ///< Row numbers in the data. The splits hold positions in this list.
  Splits splits;
  std::string name;
  /// Whether the user chose these splits. If not, an estimator is free to draw its own.
  bool given;
  bool can_refit = true;  ///< False for predictions that were made elsewhere.

  [[nodiscard]] Index smallest_training() const;
};

/// The study's outer splits, from its test file, its --fold column, --split or the default. Warns of classes that have
/// fewer rows than there are folds.
OuterSplits outer_splits(const Study& study);

/// Splits some of the study's rows, by --split or the default.
OuterSplits split_rows(const Study& study, std::span<const Index> rows);

/// An estimator or a comparison may draw its own splits, as the 5x2 test does. If the user named only one of the two
/// methods, its splits replace `outer`, so that errors and differences come from the same fits. Splits that the user
/// chose are never replaced, and nothing changes if the method's splits include auxiliary ones.
void share_own_splits(const Study& study, OuterSplits& outer);

/// The estimator and the comparison of the options, or those that suit the splits.
struct Methods {
  Methods(const Study& study, const OuterSplits& outer);

  std::string estimator_name;
  std::string comparison_name;
  EstimatorHandle estimator;
  ComparisonHandle comparison;
};

/// The splits of the estimator and of the comparison. Each method uses the outer splits, unless it draws its own.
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

  /// Given one entry for each of `splits`, these return the entries for the estimator's splits and for the
  /// comparison's.
  template <class T>
  [[nodiscard]] std::span<const T> estimating_part(std::span<const T> all) const {
    return all.first(estimating().count());
  }
  template <class T>
  [[nodiscard]] std::span<const T> comparing_part(std::span<const T> all) const {
    return all.subspan(comparing_ ? estimating().count() : 0, comparing().count());
  }

  void describe(PlanInfo& plan) const;

  /// Warnings go to `call`. There is no interval for an undefined score, nor for a pooled one unless the estimator
  /// declares can::pool.
  [[nodiscard]] Estimate estimate(const LossHandle& loss, const Scored& scored, const Call& call) const;
  /// A score that is undefined or pooled is not tested. If this difference was picked as the largest of `contrasts`,
  /// the interval is widened by Bonferroni's correction.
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

/// Whether the score is finite and not pooled, so that a paired test can use its errors on the splits.
bool is_testable(const Scored& scored);

std::string estimand_name(Estimand estimand);

}  // namespace foldwise
