#pragma once

#include <filesystem>
#include <foldwise/host/dataset.hpp>
#include <foldwise/host/options.hpp>
#include <foldwise/host/registry.hpp>
#include <foldwise/predictions.hpp>
#include <functional>

namespace foldwise {

/// Scores and probabilities are given if the model has them.
struct PredictResult : PredictionStore {
  std::vector<std::string> warnings{};
};

class Predictor;

/// A fitted model with its preprocessing and the schema of its data. Copies share it, and threads may predict with it
/// at once. Its functions throw InvalidInput for bad input, and Failure if a file cannot be written.
class FOLDWISE_API SavedModel {
 public:
  /// For the library's own use; `fit` and `compare` make saved models.
  explicit SavedModel(std::shared_ptr<const Predictor> predictor) : predictor_(std::move(predictor)) {}

  /// It refuses a file that holds a guest.
  static SavedModel load(const Registry& registry, const std::filesystem::path& file);
  /// From what `bytes` gave.
  static SavedModel from_bytes(const Registry& registry, std::string_view bytes);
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

  /// `features` is in the user's own units, with NaN for a missing value, a category as the number that spells it,
  /// and a date as seconds since 1970.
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
