#pragma once

#include <foldwise/model.hpp>

#include "sigmoid.hpp"
#include "training.hpp"

namespace foldwise::svm {

/// The folds that `train` needs for a calibration: as few of the host's default folds as will test `enough` rows of
/// every class. There are none if the rows cannot be split.
std::vector<Fold> calibration_folds(const Rows& rows, Index enough, const Context& context);

/// A sigmoid for each of `machines`, fitted to cross-validated decision values (Platt 1999). If too few rows of a class
/// could be held out, that pair of classes is calibrated on its training rows, with a warning. Platt's targets then
/// still keep the probabilities away from 0 and 1.
std::vector<Sigmoid> calibrate(const Machines& machines, const TrainingSet& training, const Context& context);

}  // namespace foldwise::svm
