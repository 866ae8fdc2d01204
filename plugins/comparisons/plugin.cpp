#include <foldwise/plugin.hpp>

#include "delong.hpp"
#include "five_by_two.hpp"
#include "non_overlap.hpp"
#include "sign.hpp"
#include "student.hpp"

using namespace foldwise::comparisons;

FOLDWISE_PLUGIN(CorrectedT, PairedT, Sign, NonOverlap, FiveByTwoT, FiveByTwoF, McNemar, DeLong, BayesianT)
