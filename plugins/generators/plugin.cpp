#include <foldwise/plugin.hpp>

#include "awkward.hpp"
#include "classification.hpp"
#include "regression.hpp"

using namespace foldwise::generators;

FOLDWISE_PLUGIN(Constant, Linear, Sine, Skewed, Weighted, Grouped, Drifting, Gaussians, Mixture)
