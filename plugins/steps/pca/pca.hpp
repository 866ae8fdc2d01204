#pragma once

#include <foldwise/transform.hpp>
#include <optional>

namespace foldwise::steps {

/// `pca`: the coordinates of a row along the leading principal axes of the training rows.
class Pca final : public Step {
 public:
  static Description describe();
  explicit Pca(const Setting& setting);
  [[nodiscard]] bool takes_sparse() const noexcept { return true; }
  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& saved, const Context& context) const override;

 private:
  std::optional<Index> components_;
};

}  // namespace foldwise::steps
