#include <foldwise/plugin.hpp>

#include "classification.hpp"
#include "confusion.hpp"
#include "cost.hpp"
#include "deviance.hpp"
#include "ranking.hpp"
#include "regression.hpp"

using namespace foldwise::losses;

FOLDWISE_PLUGIN(Squared, Absolute, Pinball, Huber, EpsilonInsensitive, PoissonDeviance, GammaDeviance, ZeroOne, Log,
                Brier, Logistic, Hinge, Perceptron, Cost, RootMeanSquared, RSquared, Accuracy, BalancedAccuracy,
                Precision, Recall, Specificity, F1, Matthews, Auc, AveragePrecision)
