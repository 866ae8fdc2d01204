#include <foldwise/plugin.hpp>

#include "baseline.hpp"
#include "bayes/average.hpp"
#include "bayes/linear.hpp"
#include "discriminant/lda.hpp"
#include "discriminant/qda.hpp"
#include "huber.hpp"
#include "lasso/model.hpp"
#include "least_squares/model.hpp"
#include "logistic/model.hpp"
#include "ridge/model.hpp"

using namespace foldwise::linear;

FOLDWISE_PLUGIN(Baseline, LeastSquares, Ridge, Lasso, Huber, BayesLinear, BayesAverage, Logistic, LinearDiscriminant,
                QuadraticDiscriminant)
