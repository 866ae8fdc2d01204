#include <foldwise/plugin.hpp>

#include "blocks.hpp"
#include "bootstrap.hpp"
#include "holdout.hpp"
#include "kfold.hpp"
#include "leave_out.hpp"
#include "timeseries.hpp"

using namespace foldwise::splitters;

FOLDWISE_PLUGIN(KFold, Holdout, Subsample, LeaveOneOut, Bootstrap, TimeSeries, Blocks, Given)
