#pragma once

#include <foldwise/model.hpp>

namespace foldwise::linear {

/// `baseline`: ignores the features. For numbers it predicts sum(w y) / (sum(w) + shrink). For K classes, a class with
/// the summed weight W_k has the probability (W_k + shrink / K) / (sum(w) + shrink). With constant=best it
/// predicts whatever constant has the least loss under the study's loss.
class Baseline : public Model {
 public:
  static Description describe();
  explicit Baseline(const Setting& setting);
  /// It never reads the features, so no dense copy is ever needed.
  [[nodiscard]] bool takes_sparse() const noexcept { return true; }
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;

  /// Sums all the rows once, and subtracts each split's test rows.
  static void folds(std::span<const Baseline* const> models, const Folds& folds, const CellSink& cells,
                    const Context& context);
  static constexpr bool merges_columns = true;

 private:
  [[nodiscard]] NamedNumbers number_facts(const Rows& rows, double mean, double trace) const;
  [[nodiscard]] NamedNumbers class_facts(const Rows& rows, const std::vector<double>& shares, double trace) const;

  double shrink_;
  bool follows_loss_;
};

}  // namespace foldwise::linear
