#include <foldwise/plugin.hpp>

#include "delong.hpp"
#include "diebold_mariano.hpp"
#include "five_by_two.hpp"
#include "non_overlap.hpp"
#include "sign.hpp"
#include "student.hpp"

using namespace foldwise::comparisons;

FOLDWISE_PLUGIN(RobustT, DieboldMariano, CorrectedT, PairedT, Sign, NonOverlap, FiveByTwoT, FiveByTwoF, McNemar, DeLong,
                BayesianT)
