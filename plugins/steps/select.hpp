#pragma once

#include <foldwise/transform.hpp>

namespace foldwise::steps {

/// `select`: the k columns that each explain the most of the target.
class Select final : public Step {
 public:
  static Description describe();
  explicit Select(const Setting& setting) : k_(setting.integer("k")) {}
  [[nodiscard]] bool takes_sparse() const noexcept { return true; }
  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& saved, const Context& context) const override;

 private:
  Index k_;
};

}  // namespace foldwise::steps
