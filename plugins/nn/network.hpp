#pragma once

#include <foldwise/model.hpp>

#include "input_coding.hpp"
#include "layers.hpp"
#include "output_coding.hpp"

namespace foldwise::nn {

/// A trained network.
struct Network final : Fitted {
  Shape shape;
  InputCoding input;
  OutputCoding output;
  Layers weights;
  Index epochs = 0;  ///< The number of epochs that led to these weights.
  Index state_version = 1;

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override;
  [[nodiscard]] NamedNumbers facts() const override;
  void save(ByteWriter& state) const override;
  static Network read(const SavedState& saved);
};

}  // namespace foldwise::nn
