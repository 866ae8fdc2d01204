#include <foldwise/plugin.hpp>

#include "classification.hpp"
#include "regression.hpp"

using namespace foldwise::generators;

FOLDWISE_PLUGIN(Constant, Linear, Sine, Gaussians, Mixture)
