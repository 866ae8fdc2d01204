// What a guest is given in place of features. foldwise/guest.h specifies it.
#pragma once

#include "data/data.hpp"
#include "pipeline/state.hpp"

namespace foldwise {

/// The same data with the rows' numbers as their one feature; or null if they came from no table.
std::shared_ptr<const Data> data_for_guests(const Data& data);

/// The same for a saved model's schema, and for `count` new rows.
Schema schema_for_guests(const Schema& schema);
FeatureStore new_rows_for_guests(Index count);

/// A guest's state as if it had been given `width` features as they are. Nothing is learned for a guest, and this fits
/// its state to any schema.
PipelineState over_features(PipelineState state, Index width);

}  // namespace foldwise
