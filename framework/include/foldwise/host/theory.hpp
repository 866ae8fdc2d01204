// Studies that need no data of the user's. They throw as those of compare.hpp do.
#pragma once

#include <foldwise/host/options.hpp>
#include <foldwise/host/registry.hpp>
#include <foldwise/host/result.hpp>

namespace foldwise {

struct SimulateResult : StudyResult {
  /// With one input: the bias-variance decomposition at each value of it.
  struct Profile {
    std::vector<double> x{};
    std::vector<double> bias2{};
    std::vector<double> variance{};
    std::vector<double> noise{};
  };

  struct Candidate : CandidateInfo {
    double risk = undefined;  ///< The true risk, averaged over the trials.
    double bias2 = undefined;
    double variance = undefined;
    double noise = undefined;
    /// The Kullback-Leibler divergence from the truth, in nats per row, if the model has a likelihood.
    double kl = undefined;
    double error = undefined;  ///< The estimator's mean estimate.
    double coverage = undefined;
    double interval_width = undefined;
    std::vector<double> criteria{};  ///< The mean value of each criterion.
    Profile profile{};
  };

  /// A way to choose among the candidates: cross-validation, or a criterion.
  struct Rule {
    std::string name{};
    double risk = undefined;       ///< The true risk of the candidates that it picks.
    std::vector<double> shares{};  ///< How often it picks each candidate.
  };

  struct Pair {
    Index a = 0;
    Index b = 0;
    double difference = undefined;  ///< The true risk of a minus that of b.
    double rejections = undefined;  ///< The share of trials in which the comparison told them apart.
  };

  std::string generator{};
  Index trials = 0;
  double bayes_risk = undefined;
  std::string estimand{};
  std::vector<Candidate> candidates{};
  std::vector<CriterionInfo> criteria{};
  std::vector<Rule> rules{};
  std::vector<Pair> comparisons{};
  /// Choosing among several tuned models on their inner splits, which is what `compare` says to expect. It has a risk,
  /// an error, a coverage and an interval's width.
  std::optional<Candidate> selection{};
};

/// Draws many training sets from a known truth, and sets each estimate beside it. With StudyOptions::inner each model
/// is one candidate, tuned inside every training set; otherwise each setting is one.
FOLDWISE_API SimulateResult simulate(const Registry& registry, const SimulateOptions& options);

/// One sample from a generator, as CSV.
FOLDWISE_API std::string sample_csv(const Registry& registry, const std::string& spec, Index rows,
                                    std::uint64_t seed = 0);

struct BoundResult {
  std::string criterion{};
  Index rows = 0;
  double error = 0;
  double value = undefined;
  bool vacuous = false;
};

/// A criterion as a calculator, for zero-one loss.
FOLDWISE_API BoundResult bound(const Registry& registry, const BoundOptions& options);

struct ShatterResult {
  std::string model{};
  Index dimensions = 0;
  Indices labellings{};    ///< The most that were realized on 1, 2... points: a lower bound on the growth function.
  Index vc_dimension = 0;  ///< A lower bound.
  std::vector<std::string> warnings{};
};

/// Fits a model to every labelling of a few points, and counts those that it reproduces.
FOLDWISE_API ShatterResult shatter(const Registry& registry, const ShatterOptions& options);

}  // namespace foldwise
