// A step for each sort of column, and a model, a loss and a splitter with side columns.
#include "side_columns.hpp"
#include "step.hpp"

using namespace faulty;

FOLDWISE_PLUGIN(FaultyStep<can::on_numbers | can::gaps | can::unscaled>,
                FaultyStep<can::on_categories | can::categories | can::gaps>, FaultyStep<can::on_categories>,
                FaultyStep<can::on_text>, FaultyStep<can::on_dates>, FaultyStep<can::on_target>, ExposedModel,
                RegionLoss, PlaceSplitter)
