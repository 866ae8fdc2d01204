#pragma once

#include "core/linear_model.hpp"

namespace foldwise::linear {

/// `huber`: Huber's M-estimate (Huber 1964). A residual r costs r^2 / 2 up to c = threshold * s, and c (|r| - c / 2)
/// beyond, where the noise scale s is the median |r| / 0.6745.
class Huber : public LinearModel {
 public:
  static Description describe();
  explicit Huber(const Setting& setting) : threshold_(setting.real("threshold")) {}
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

 private:
  [[nodiscard]] Affine reweight(const Design& design, const Context& context) const;

  double threshold_;
};

}  // namespace foldwise::linear
