// Which model, and how wrong will it be on new data? Studies throw InvalidInput before the first fit for what cannot
// work, Failure if the run itself breaks down, and Cancelled. A model that fails is reported in the result.
#pragma once

#include <foldwise/host/explanation.hpp>
#include <foldwise/host/options.hpp>
#include <foldwise/host/result.hpp>
#include <foldwise/host/saved_model.hpp>
#include <foldwise/split.hpp>

namespace foldwise {

/// What a report draws of one model; made only with StudyOptions::details.
struct ModelFigures {
  Points roc{};               ///< The ROC curve: x is the false positive rate, and y the true one.
  Points precision_recall{};  ///< Recall against precision.
  Points recall{};            ///< Recall, precision and specificity are each against the threshold.
  Points precision{};
  Points specificity{};
  bool thresholds_are_probabilities = false;
  Points predicted{};  ///< Actual against predicted.
  /// The predictions on the grid of CompareResult::probes. With one feature and two classes, they are the probabilities
  /// of the positive class if the model has any.
  std::vector<double> field{};
  PredictionStore held_out{};  ///< The predictions for the rows of CompareResult::held_out.
  Points search{};             ///< The best inner error against the number of trials, in the search on all the rows.
};

struct ModelResult {
  std::string name{};
  std::string failure{};  ///< Empty if all went well.
  double error = undefined;
  double standard_error = undefined;
  Interval interval{};
  std::string estimand{};  ///< "expected-risk", "fitted-risk", "split-risk" or "next-period-risk"
  std::vector<double> split_errors{};
  std::vector<Setting> split_settings{};
  Setting setting{};  ///< Chosen on all the rows.
  std::string setting_text{};
  double threshold = undefined;  ///< On the score, if one was tuned.
  std::vector<std::pair<std::string, Measure>> metrics{};
  std::vector<double> confusion{};  ///< Truth by prediction, row-major, summed over the splits; up to 50 classes.
  ModelFigures figures{};
  NamedNumbers members{};  ///< For a blend, the weights of its members when fitted on all the rows, largest first.
};

struct PairResult {
  std::string a{};
  std::string b{};
  double difference = undefined;  ///< a - b
  Interval interval{};
  double p = undefined;
  double p_adjusted = undefined;  ///< By Holm's method, over all the pairs.
  bool tested = false;            ///< Whether the method gave a verdict.
  bool distinct = false;          ///< Whether that verdict is that the two models differ.
  NamedNumbers extras{};
};

struct CompareResult : StudyResult {
  using Explanation = bridge::Explanation;

  struct HeldOut {
    Indices rows{};    ///< From 1, in their file.
    Indices splits{};  ///< From 1.
    std::vector<double> targets{};
    Indices groups{};                  ///< From 1. This and the next two are empty if the data have none.
    std::vector<std::string> times{};  ///< Numbers, or dates in ISO 8601's form.
    std::vector<double> weights{};
  };

  /// With one or two numeric features: a grid over them, and some of the rows.
  struct Probes {
    std::vector<double> x{};
    std::vector<double> y{};  ///< Empty with one feature. A field runs through x for each y.
    Points rows{};            ///< The features; or the feature and the target.
    std::vector<double> targets{};
  };

  /// How well the models rank the classes, which a count of wrong labels can hide.
  struct Ranking {
    std::string model{};  ///< The one with the highest AUC.
    Measure auc{};
    double chosen_auc = undefined;
    Index rare_class = -1;  ///< The rarest class, if it is rare.
  };

  std::vector<ModelResult> models{};
  std::vector<PairResult> comparisons{};
  std::string chosen{};    ///< Empty if no model that was asked for completed.
  std::string baseline{};  ///< Empty in `assess`.
  /// The error of choosing among the models too, on inner splits. Given when any model is tuned.
  std::optional<Measure> selection{};

  HeldOut held_out{};
  Probes probes{};
  std::optional<SavedModel> model{};  ///< The chosen one, fitted on all the rows.

  /// The models that no other is shown to beat. With the probability of the level, the truly best is among them.
  std::vector<std::string> best_set{};
  /// The simplest model of the best set. It is empty if that is unknown, as it is when the set has an outside plugin's
  /// model.
  std::string simplest{};
  /// One test of the whole procedure (`a`) against the baseline. Here `distinct` means that the procedure is better.
  std::optional<PairResult> beats_baseline{};
  /// Given under a 0/1 loss if a class is rare, or if the models rank well but do not beat the baseline.
  std::optional<Ranking> ranking{};
  /// The effective sample size: how many independent rows or groups of equal weight the tested ones are worth.
  double effective_units = undefined;
  /// The skewness of the chosen model's mean loss on a single test set. A normal interval assumes that it is 0.
  double skewness = undefined;

  /// Explains the best model other than the baseline. `compare` makes a brief one with StudyOptions::details, if that
  /// model is the chosen one.
  std::optional<Explanation> explanation{};
  /// For the library's own use: this is a result of `explain`, so its reports show the explanation.
  bool explains = false;
};

/// The splits that a `compare` would report.
struct SplitListing : StudyResult {
  Indices rows{};  ///< Row numbers in the file, from 1. The splits hold indices into this list.
  Splits splits{};
};

/// Estimates each model's error with its tuning nested inside, tests the differences, and chooses.
FOLDWISE_API CompareResult compare(const Registry& registry, const Dataset& data, const StudyOptions& options = {});

/// The same, and then explains the best model in full, with a slice for each level of the columns of Roles::by.
FOLDWISE_API CompareResult explain(const Registry& registry, const Dataset& data, const StudyOptions& options = {});

/// The outer splits that `compare` would use with the same options. It fits nothing.
FOLDWISE_API SplitListing list_splits(const Registry& registry, const Dataset& data, const StudyOptions& options = {});

/// The same verdict for predictions that were made elsewhere: on one test set, or on the folds that the data give.
FOLDWISE_API CompareResult assess(const Registry& registry, const Dataset& data, const AssessOptions& options);

}  // namespace foldwise
