// A guest model reads the application's own table, so it is given row numbers as its only feature. foldwise/guest.h
// specifies them.
#pragma once

#include "data/data.hpp"
#include "pipeline/state.hpp"

namespace foldwise {

/// A copy of `data` whose only feature is the row number. Null if the data have no row numbers.
std::shared_ptr<const Data> data_for_guests(const Data& data);

/// A saved model's schema, and `count` rows to predict, in the same form.
Schema schema_for_guests(const Schema& schema);
FeatureStore new_rows_for_guests(Index count);

/// Replaces the state's preprocessing by one that leaves `width` features unchanged. Nothing is preprocessed for a
/// guest, but its state must match the schema: the data's in a file, and the single row number when it is loaded.
PipelineState over_features(PipelineState state, Index width);

}  // namespace foldwise
