// What a model will be given, known before it is fitted.
#pragma once

#include "pipeline/stepped_split.hpp"

namespace foldwise {

/// The size of the rows that reach a model.
struct InputShape {
  Index columns = 0;
  bool sparse = false;
  double entries = 0;  ///< In a sparse row, on average.
  /// The training rows need no change, and so no copy for a model that takes sparse or scattered rows.
  bool in_place = false;
};

struct Preview {
  InputShape shape{};
  DataSummary summary{};  ///< What the model's default search may know.
};

/// Of the split's training rows, as its steps have left them.
Preview preview_of(const SteppedSplit& split);

/// The most that any training set of `data` can give a model that has no steps. It needs no pass over the rows.
InputShape shape_without_steps(const Data& data, Intake intake);

}  // namespace foldwise
