#include <foldwise/plugin.hpp>

#include "bates.hpp"
#include "bootstrap.hpp"
#include "conservative_z.hpp"
#include "robust_t.hpp"
#include "standard_errors.hpp"

using namespace foldwise::estimators;

FOLDWISE_PLUGIN(RobustT, TestSet, Naive, CorrectedT, Wald, ConservativeZ, Bates, OutOfBag, Point632, Point632Plus)
