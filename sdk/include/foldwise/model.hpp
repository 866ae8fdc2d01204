#pragma once

#include <foldwise/abi/facts.h>
#include <foldwise/abi/model.h>

#include <foldwise/bytes.hpp>
#include <foldwise/context.hpp>
#include <foldwise/description.hpp>
#include <foldwise/loss.hpp>
#include <foldwise/named_numbers.hpp>
#include <foldwise/predictions.hpp>
#include <functional>
#include <memory>
#include <optional>

namespace foldwise {

/// Has `name`, `kind`, `offset` and `scale`: a model sees (the value in the user's file - offset) / scale. It also
/// has `source` and `level_count`, which Foldwise 1.0 lacks: read them directly only in a model that declares
/// can::gaps, can::categories or can::unscaled, since 1.0 refuses such a model.
using Column = fw_column;

/// Borrowed for one call.
struct TrainingSet {
  /// At least one row; there may be no column. Finite, but for the NaNs of can::gaps. A model that declares
  /// can::scattered_rows takes only the shape from it, and the values from `row`.
  Matrix features{};
  Rows rows{};
  std::span<const Column* const> columns{};
  Outputs outputs{};                            ///< What will be asked of the fitted model.
  std::optional<LossHandle> loss{};             ///< The study's loss. Foldwise 1.0 gives none.
  std::span<const double* const> row_values{};  ///< Empty unless the rows are scattered; use `row`.

  /// The features of one training row, wherever they lie.
  [[nodiscard]] std::span<const double> row(Index index) const {
    if (row_values.empty()) return features.row(index);
    return {row_values[index], static_cast<std::size_t>(features.columns)};
  }

  /// The name of the user's feature that a column came from. Under Foldwise 1.0 it is the column's own name.
  [[nodiscard]] const char* source(Index column) const {
    const Column* found = columns[column];
    return FW_HAS(found, fw_column, source) && found->source != nullptr ? found->source : found->name;
  }
};

/// Keeps no pointer into its training set or its Model. One thread uses it at a time.
class Fitted {
 public:
  virtual ~Fitted() = default;

  virtual void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) = 0;

  /// For each row, the value below which a new target lies with that probability. See Model for how to offer it.
  virtual void predict_quantile(const Matrix& /*features*/, double /*probability*/, std::span<double> /*values*/,
                                const Context& /*context*/) {
    throw Failure("this model has no predictive distribution");
  }

  /// The names of abi/facts.h, or names with a vendor's prefix. Asked only if `outputs.facts` was set.
  [[nodiscard]] virtual NamedNumbers facts() const { return {}; }
  /// "intercept" and the columns' names, in the units of the user's file. Asked only if `outputs.facts` was set.
  [[nodiscard]] virtual NamedNumbers coefficients() const { return {}; }

  /// Writes all that `predict` needs, for Model::load.
  virtual void save(ByteWriter& /*state*/) const { throw Failure("this model cannot be saved"); }
};

/// What Fitted::save wrote, which may be damaged, and the shape of the data that the loaded model will be given.
struct SavedState {
  std::string_view bytes{};
  Index version = 1;
  Index column_count = 0;
  Index class_count = 0;
};

/// Takes the predictions of one setting on one split. Different cells may be put from different threads at once.
using CellSink = std::function<void(Index setting, Index split, const Predictions& predictions)>;

/// Splits of one matrix, each of which trains on all the rows that it does not test.
struct Folds {
  TrainingSet data{};  ///< Every row, encoded but not scaled.
  std::span<const Split> splits{};
  /// Writes the offset and the scale that a split's training rows give each column. Any thread may call it.
  std::function<void(Index split, std::span<double> offsets, std::span<double> scales)> scaling{};

  /// Column j of a split is the sum of (data[k] - offsets[k]) * factors[k] over the k whose targets[k] is j.
  struct Merging {
    std::span<Index> targets;  ///< -1 for a column that the split leaves out.
    std::span<double> offsets;
    std::span<double> factors;
  };
  /// A model that declares `merges_columns` gets this in place of `scaling`, and can then also serve splits that impute
  /// different medians or pool different rare levels. It writes one entry for each column of `data`. Any thread may
  /// call it.
  std::function<void(Index split, const Merging& merging)> merging{};
};

/// Has `rows` (of the smallest training set), `columns`, `class_count`, `summed_variance`, `target_deviation`,
/// `mean_weight`, `effort` and `typed_count`.
using DataSummary = fw_data_summary;

/// A learning method with one setting. Threads share it.
///
/// A model class M may also have these static members, which the SDK finds by itself:
///
///     // Many settings on one training set, and on many splits. A cell that is not put is fitted the plain way.
///     static void path(std::span<const M* const>, const TrainingSet&, const Matrix& test, const CellSink&,
///                      const Context&);
///     static void folds(std::span<const M* const>, const Folds&, const CellSink&, const Context&);
///     static constexpr bool merges_columns = true;  // See Folds::merging.
///     // The values to try for a parameter that the user left out. If there are none, the declared default applies.
///     static std::vector<double> search(std::string_view parameter, const DataSummary&);
///     // A default search of whole settings, such as "leaves=4:trees=25,50,100"; see FW_MODEL_PORTFOLIO.
///     static std::vector<std::string> portfolio(const DataSummary&);
///     // About how long one core takes for these settings on one split, for a dry run; see FW_MODEL_TIME.
///     static double seconds(std::span<const M* const>, const fw_fit_size&) noexcept;
///     // Offers Fitted::predict_quantile, for fits and for saved states of this version or a later one.
///     static constexpr Index quantiles_since_state = 1;
///
/// A model with large caches can have a dry run count them, with the member function
///
///     double cache_bytes(Index rows, Index columns) const noexcept;
///
/// A setting that can fit, and predict from, a sparse Matrix as well as a dense one says so with the member function
///
///     bool takes_sparse() const noexcept;
///
/// A setting that saves its state in an older format, so that older builds can load it, says which with
///
///     Index oldest_state_version() const noexcept;
class Model {
 public:
  static constexpr const char* kind = "model";
  /// The version of the format that Fitted::save writes. When that format changes, declare a higher `state_version` in
  /// your class, and keep `load` able to read the older ones.
  static constexpr Index state_version = 1;

  virtual ~Model() = default;

  [[nodiscard]] virtual std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const = 0;

  /// Override this and Fitted::save to let users keep the model.
  [[nodiscard]] virtual std::unique_ptr<Fitted> load(const SavedState& /*state*/, const Context& /*context*/) const {
    throw Failure("this model cannot be loaded");
  }
};

}  // namespace foldwise
