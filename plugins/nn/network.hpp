#pragma once

#include <foldwise/model.hpp>

#include "coding.hpp"
#include "layers.hpp"

namespace foldwise::nn {

/// A trained network.
struct Network final : Fitted {
  Shape shape;
  InputCoding input;
  OutputCoding output;
  Layers weights;
  Index epochs = 0;  ///< The number of epochs that led to these weights.

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override;
  [[nodiscard]] NamedNumbers facts() const override;
  void save(ByteWriter& state) const override;
  static Network read(const SavedState& saved);
};

}  // namespace foldwise::nn
