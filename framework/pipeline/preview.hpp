// Describes the rows that a model will be given, for planning before it is fitted.
#pragma once

#include "pipeline/stepped_split.hpp"

namespace foldwise {

/// The size of the rows that reach a model.
struct InputShape {
  Index columns = 0;
  bool sparse = false;
  double entries = 0;  ///< The mean number of stored entries in a sparse row.
  /// The training rows need no preprocessing, so a model that takes sparse or scattered rows reads them without a copy.
  bool in_place = false;
};

struct Preview {
  InputShape shape{};
  DataSummary summary{};  ///< What the model's default search may know.
};

/// Describes the split's training rows as its steps have left them.
Preview preview_of(const SteppedSplit& split);

/// An upper bound on the shape that any training set of `data` has for a model without steps. No cell is read.
InputShape shape_without_steps(const Data& data, Intake intake);

}  // namespace foldwise
