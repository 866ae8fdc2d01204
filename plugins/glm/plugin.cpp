#include <foldwise/plugin.hpp>

#include "glm.hpp"

FOLDWISE_PLUGIN(foldwise::glm::Glm)
