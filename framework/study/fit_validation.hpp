// The cross-validation of `fit --intervals`.
#pragma once

#include "saved/training_record.hpp"
#include "study/tuning/trials.hpp"
#include "study/verdict/resampling.hpp"

namespace foldwise {

/// It tunes afresh inside each split, as `compare` does, so no held-out row has helped to choose its own setting.
class FitValidation {
 public:
  /// Draws the splits, or throws InvalidInput. It borrows both arguments. The tuner must have one procedure.
  FitValidation(const Study& study, const Tuner& tuner);

  [[nodiscard]] Cost cost() const;
  [[nodiscard]] Workload workload(Cost total) const;

  /// If the model fails on a split, it warns and gives an empty record.
  [[nodiscard]] TrainingRecord run(Engine& engine) const;

 private:
  const Study& study_;
  const Tuner& tuner_;
  OuterSplits outer_;
  Methods methods_;
  Resampling resampling_;
};

}  // namespace foldwise
