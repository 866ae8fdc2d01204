#pragma once

#include <foldwise/model.hpp>

#include "sigmoid.hpp"
#include "training.hpp"

namespace foldwise::svm {

/// A sigmoid for each of `machines`, fitted to cross-validated decision values (Platt 1999). If too few rows of a class
/// can be held out, that pair of classes is calibrated on its training rows, with a warning. Platt's targets then still
/// keep the probabilities away from 0 and 1. The settings must agree in `calibration_rows`.
std::vector<Sigmoid> calibrate(std::span<const Options> settings, const DecisionFunctions& machines,
                               const TrainingSet& training, const Context& context);

}  // namespace foldwise::svm
