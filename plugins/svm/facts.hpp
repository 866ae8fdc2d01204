// The facts and coefficients that a fitted support vector machine reports.
#pragma once

#include <foldwise/model.hpp>

#include "training.hpp"

namespace foldwise::svm {

/// The VC dimension, the number of support vectors and the margin 1 / |w|. With more than two classes, the margin is
/// the narrowest among the pairs.
NamedNumbers facts_of(const Machines& machines, const Kernel& kernel, const TrainingSet& training);

/// The coefficients of the decision function, in the units of the user's file. The result is empty unless there is
/// exactly one machine and its kernel is linear.
NamedNumbers hyperplane_of(const DecisionFunctions& machines, std::span<const Column* const> columns);

}  // namespace foldwise::svm
