#include <foldwise/plugin.hpp>

#include "models.hpp"

FOLDWISE_PLUGIN(foldwise::trees::SingleTree, foldwise::trees::Forest, foldwise::trees::Boost)
