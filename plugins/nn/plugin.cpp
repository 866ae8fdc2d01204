#include <foldwise/plugin.hpp>

#include "nn.hpp"

FOLDWISE_PLUGIN(foldwise::nn::Nn)
