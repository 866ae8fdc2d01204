#include <foldwise/plugin.hpp>

#include "knn.hpp"

FOLDWISE_PLUGIN(foldwise::knn::Knn)
