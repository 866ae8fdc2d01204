// About how long one tree, or one round of boosting, takes to grow and to predict the test rows.
#pragma once

#include "../numerics/work.hpp"
#include "bagging.hpp"
#include "boosting.hpp"

namespace foldwise::trees {

double seconds_of_one(const TreeOptions& options, const numerics::Work& work);
double seconds_of_one(const ForestOptions& options, const numerics::Work& work);
double seconds_of_one(const BoostOptions& options, const numerics::Work& work);

inline double seconds_to_bin(const numerics::Work& work) { return 3e-8 * work.rows * work.columns; }

}  // namespace foldwise::trees
