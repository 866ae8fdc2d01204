// Comparisons that take the mean difference to follow Student's distribution.
#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::comparisons {

/// `corrected-t`: t = mean(d) / sqrt((1 / J + n_test / n_train) var(d)), for the differences d on J splits (Nadeau and
/// Bengio 2003).
class CorrectedT final : public Comparison {
 public:
  static Description describe();
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const override;
};

/// `robust-t`: corrected-t, with the variance between the repeats of the folds added to its own.
///
/// Repeats average out the variation between partitions, so they narrow the interval of corrected-t. But a learner that
/// is sensitive to the partition is also sensitive to the sample, and all repeats use the same sample.
class RobustT final : public Comparison {
 public:
  static Description describe();
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const override;
};

/// `paired-t`: t = mean(d) / (sd(d) / sqrt(n)), for the differences d on n rows or folds.
class PairedT final : public Comparison {
 public:
  static Description describe();
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const override;
};

/// `bayes-t`: the Student distribution of corrected-t, taken as the posterior of the difference (Corani and Benavoli
/// 2015).
class BayesianT final : public Comparison {
 public:
  static Description describe();
  explicit BayesianT(const Setting& setting) : rope_(setting.real("rope")) {}
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const override;

 private:
  double rope_;
};

}  // namespace foldwise::comparisons
