#pragma once

#include <foldwise/transform.hpp>

#include "vocabulary.hpp"

namespace foldwise::steps {

/// `text`: TF-IDF of words and of pairs of words.
class Text final : public Step {
 public:
  static Description describe();
  explicit Text(const Setting& setting);
  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& saved, const Context& context) const override;

 private:
  TermLimits limits_;
};

}  // namespace foldwise::steps
