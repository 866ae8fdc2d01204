// Detects a step whose output for a training row gives away that row's own target.
#pragma once

#include "validator/subject.hpp"

namespace foldwise {

/// Throws Caution if the step leaks, either on rows without times or on the earliest of rows that have times.
void check_cross_fitting(const Subject& subject);

}  // namespace foldwise
