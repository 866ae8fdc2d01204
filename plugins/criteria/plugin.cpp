#include <foldwise/plugin.hpp>

#include "bounds.hpp"
#include "covariance.hpp"
#include "information.hpp"
#include "optimism.hpp"

using namespace foldwise::criteria;

FOLDWISE_PLUGIN(Train, Cp, FinalPredictionError, GeneralizedCrossValidation, Sure, Aic, CorrectedAic, Tic,
                CovariancePenalty, Bic, DescriptionLength, Evidence, Hoeffding, VapnikChervonenkis,
                PracticalVapnikChervonenkis)
