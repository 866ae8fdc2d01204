#pragma once

#include <foldwise/model.hpp>
#include <foldwise/standard_errors.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// Calls a model's C tables through the SDK's C++ interface.
class ModelHandle final : public Model {
 public:
  explicit ModelHandle(Instance instance) : instance_(std::move(instance)) {}

  [[nodiscard]] const Instance& instance() const { return instance_; }

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;

  /// The standard errors of the coefficients; empty if the model offers none. `fitted` must come from a ModelHandle's
  /// `fit` with facts. Throws Failure if one is negative or not finite, or belongs to no coefficient.
  [[nodiscard]] static StandardErrors standard_errors(const Fitted& fitted);

  /// The most memory that one fit on a matrix of this shape uses for caches; 0 if the model does not say.
  [[nodiscard]] double cache_bytes(Index rows, Index columns) const;

  /// The version of the state that this setting saves. Throws InvalidInput if the model cannot be saved.
  [[nodiscard]] Index saved_version() const;

  /// About how long one core takes for settings of one component on one split; NaN if it does not say.
  static double seconds(std::span<const ModelHandle> models, const fw_fit_size& work);

  /// Runs a shortcut for several settings of one component. If the component lacks it, `cells` is never called.
  static void path(std::span<const ModelHandle> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& cells, const Context& context);
  static void folds(std::span<const ModelHandle> models, const Folds& folds, const CellSink& cells,
                    const Context& context);

 private:
  Instance instance_;
};

/// Whether its `folds` shortcut may be given Folds::merging.
bool merges_columns(const Component& model);

/// The plugin's saved bytes for a Fitted or a Transform that a handle returned, in the form that SavedState takes.
template <class FittedOrTransform>
std::string saved_state(const FittedOrTransform& fitted) {
  ByteWriter state;
  fitted.save(state);
  return ByteReader(state.bytes()).read_text();
}

}  // namespace foldwise
