#include "registry/reserved_names.hpp"

#include <algorithm>
#include <array>

#include "text/words.hpp"

namespace foldwise {
namespace {

/// Never change this list. A new name in it would stop users' plugins from loading, and would hand their saved models
/// to the bundled component.
constexpr auto names_of_1_0 = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"model", "knn baseline linear ridge lasso huber bayes-linear bayes-average logistic lda qda nn svm nearest-mean"},
    {"loss",
     "squared absolute huber epsilon-insensitive zero-one log brier logistic hinge perceptron cost rmse r2 accuracy "
     "balanced-accuracy precision recall specificity f1 mcc auc average-precision"},
    {"splitter", "kfold holdout subsample loo bootstrap timeseries given"},
    {"criterion", "train cp fpe gcv sure aic aicc tic bic mdl evidence hoeffding vc vc-practical"},
    {"estimator", "test-set naive corrected-t wald conservative-z bates out-of-bag 632 632+"},
    {"comparison", "corrected-t paired-t sign non-overlap 5x2-t 5x2-f mcnemar delong bayes-t"},
    {"generator", "constant linear sine gaussians mixture"},
});

}  // namespace

bool is_reserved_name(std::string_view kind, std::string_view name) {
  return std::any_of(names_of_1_0.begin(), names_of_1_0.end(), [&](const auto& entry) {
    const std::vector<std::string> names = split_at(entry.second, ' ');
    return entry.first == kind && std::find(names.begin(), names.end(), name) != names.end();
  });
}

}  // namespace foldwise
