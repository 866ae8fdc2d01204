// The pipeline from raw features to predictions: fill the gaps, encode the levels, scale, and fit a model. This folder
// is the only place where anything is learned from rows, and it is told which rows those are. So no test row can leak.
#pragma once

#include <foldwise/host/options.hpp>

#include "pipeline/fitted_pipeline.hpp"
#include "pipeline/intake.hpp"
#include "system/memory.hpp"

namespace foldwise {

/// What decides a pipeline, besides its model.
struct PipelineOptions {
  Scale scale = Scale::standard;
  /// It will meet rows that are not in the data, so it needs a fill even for a feature that has no gap here.
  bool for_new_rows = false;
  std::optional<LossHandle> loss{};  ///< For the model to see.
  Intake intake{};                   ///< Of the model.
};

/// The pipeline of one split. What comes before the model is learned once, and then serves any number of settings.
class Pipeline {
 public:
  /// Learns from the `training` rows of `data`, and encodes them and the `test` rows. `data` must outlive it.
  Pipeline(const Data& data, std::span<const Index> training, std::span<const Index> test,
           const PipelineOptions& options);

  [[nodiscard]] FittedPipeline fit(const ModelHandle& model, Outputs outputs, const Context& context) const;
  /// The test rows, for FittedPipeline::predict_encoded.
  [[nodiscard]] const Matrix& encoded_test() const { return test_; }

  /// The `path` shortcut: gives `cells` the test predictions of any of those settings of one model.
  void path(std::span<const ModelHandle> models, Outputs outputs, const CellSink& cells, const Context& context) const;

 private:
  void encode_rows(const Data& data, std::span<const Index> training, std::span<const Index> test);
  /// Leaves the training rows in the data's own memory.
  void point_at_rows(const Data& data, std::span<const Index> training, std::span<const Index> test);
  [[nodiscard]] TrainingSet training_set(Outputs outputs) const;

  std::shared_ptr<const Encoder> encoder_;
  RowSubset rows_;
  std::optional<LossHandle> loss_;
  Buffer values_;
  std::vector<const double*> row_values_;  ///< Of the training rows, if they stay in the data's own memory.
  Matrix training_;
  Matrix test_;
};

/// Whether the pipelines of the data's splits can differ by their scaling alone, as the `folds` shortcut needs. With
/// gaps among numbers they cannot, since each has its own medians. The shortcut's matrix is always fully prepared, so
/// it serves no model that takes anything as it is.
bool may_share_folds(const Data& data, Intake intake);

/// The `folds` shortcut: gives `cells` the test predictions of any of those settings on any of those splits of `rows`.
void fit_folds(const Data& data, std::span<const Index> rows, std::span<const Split* const> splits,
               const PipelineOptions& options, std::span<const ModelHandle> models, Outputs outputs,
               const CellSink& cells, const Context& context);

/// What keeps the `folds` shortcut from serving this data, as a clause; or nothing.
std::string obstacle_to_folds(const Data& data);

/// Takes the levels and the gaps that no `training` row has out of the data's schema, and out of what was learned from
/// those rows. Predictions stay the same, but a saved model then neither holds a test file's words nor fails to warn of
/// them.
void forget_unseen(const Data& data, std::span<const Index> training, Schema& schema, Preprocessing& learned);

/// What a model's default search may know of those rows, as the model would see them.
DataSummary summarize_rows(const Data& data, std::span<const Index> rows, Scale scale, Index smallest_training,
                           Intake intake = {});

/// The most columns that a model can be given for any training set of `data`.
Index most_encoded_columns(const Data& data, Intake intake = {});

/// Whether a pipeline is sure to make no copy of its training rows, whichever rows of `data` they are.
bool never_copies_rows(const Data& data, Intake intake);

}  // namespace foldwise
