#include <foldwise/plugin.hpp>

#include "grid.hpp"
#include "race.hpp"
#include "random_search.hpp"
#include "tpe.hpp"

using namespace foldwise::searches;

FOLDWISE_PLUGIN(Grid, RandomSearch, Tpe, Race)
