#include <foldwise/plugin.hpp>

#include "nearest_mean.hpp"
#include "svm.hpp"

FOLDWISE_PLUGIN(foldwise::svm::Svm, foldwise::svm::NearestMean)
