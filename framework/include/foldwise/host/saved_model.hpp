#pragma once

#include <filesystem>
#include <foldwise/host/dataset.hpp>
#include <foldwise/host/options.hpp>
#include <foldwise/host/registry.hpp>
#include <foldwise/host/result.hpp>
#include <foldwise/predictions.hpp>
#include <functional>

namespace foldwise {

/// Scores and probabilities are given if the model has them.
struct PredictResult : PredictionStore {
  std::vector<std::string> warnings{};
  std::vector<double> low{};  ///< In regression, the ends of each row's interval, if one was asked for.
  std::vector<double> high{};
  std::vector<std::uint8_t> in_set{};  ///< In classification, a row-major table with 1 for each class in the row's set.
};

class Predictor;

/// A fitted model with its preprocessing and the schema of its data. Copies share it, and threads may predict with it
/// at once. Its functions throw InvalidInput for bad input, and Failure if a file cannot be written.
class FOLDWISE_API SavedModel {
 public:
  /// What `inspect` shows. Whatever the file does not record is empty, 0 or NaN.
  struct About {
    struct Column {
      std::string name{};
      std::string type{};  ///< "numeric", "categorical", "text" or "date"
      std::vector<std::string> levels{};
      std::string unit{};
      bool had_gaps = false;
      Interval range{};  ///< The lowest and highest value in the training rows.
    };

    /// A step, the model, or a member of a blend.
    struct Part {
      std::string name{};
      Setting setting{};
      std::vector<Part> steps{};  ///< The steps in front of a model.
      std::string label{};        ///< The name and the weight of a member of a blend.
      double weight = 1;
    };

    Index format = 1;
    std::string release{};  ///< The release of Foldwise that wrote it.
    Index rows = 0;         ///< The number of rows that it was fitted on.
    std::string target{};
    std::vector<std::string> classes{};
    std::vector<Column> features{};
    std::vector<std::string> sides{};
    Part model{};
    std::vector<Part> members{};
    Outputs outputs{};
    double threshold = undefined;  ///< On the score, if one was tuned.
    std::string rule{};            ///< The loss that decides the labels, if one does.
    Measure error{};               ///< On held-out rows, in the loss's own units.
    PlanInfo plan{};               ///< How that error was estimated. Only the loss, the level and the split are set.
    std::string intervals{};       ///< "conformal" or "predictive", if it can give any.
    Index held_out_rows = 0;       ///< The number of rows that conformal intervals are calibrated on.
    bool width_varies = false;     ///< Whether the width of those intervals depends on the prediction.
  };

  /// For the library's own use; `fit` and `compare` make saved models.
  explicit SavedModel(std::shared_ptr<const Predictor> predictor) : predictor_(std::move(predictor)) {}

  /// Opens a .fwm file. It refuses one that holds a guest (see guest.h).
  static SavedModel load(const Registry& registry, const std::filesystem::path& file);
  /// Restores a model from what `bytes` returned.
  static SavedModel from_bytes(const Registry& registry, std::string_view bytes);
  /// Whether `file` is a regular file that starts as a saved model does.
  static bool is_model_file(const std::filesystem::path& file);
  /// Describes a file without loading its state, so the plugins that it needs may be absent.
  static About inspect(const Registry& registry, const std::filesystem::path& file);
  [[nodiscard]] About inspect() const;
  /// Replaces `file` atomically, and keeps its permissions. It refuses a model that holds a guest.
  void save(const std::filesystem::path& file) const;
  /// What `save` writes.
  [[nodiscard]] std::string bytes() const;

  [[nodiscard]] std::vector<std::string> features() const;
  /// Whether it is, or mixes, a guest of foldwise/guest.h.
  [[nodiscard]] bool has_guest() const;
  /// The side columns that new rows need besides the features.
  [[nodiscard]] std::vector<std::string> sides() const;
  /// Empty for regression. Labels are indices into these.
  [[nodiscard]] const std::vector<std::string>& classes() const;

  /// `features` is in the user's own units, with NaN for a missing value, a category that is written as a number as
  /// that number, and a date as seconds since 1970.
  [[nodiscard]] PredictResult predict(const Matrix& features, const MatrixOptions& options = {}) const;

  /// Streams CSV to `write`, a row for each row of `file`, in bounded memory. Returns the warnings.
  std::vector<std::string> predict(const std::filesystem::path& file, const PredictOptions& options,
                                   const std::function<void(std::string_view)>& write) const;

  /// For the library's own use.
  [[nodiscard]] const Predictor& predictor() const { return *predictor_; }

 private:
  std::shared_ptr<const Predictor> predictor_;
};

}  // namespace foldwise
