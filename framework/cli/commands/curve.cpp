#include <algorithm>

#include "cli/invocation.hpp"
#include "cli/options.hpp"
#include "text/words.hpp"

namespace foldwise::cli {
namespace {

int run_curve(Invocation& invocation) {
  CurveOptions options;
  for (const std::string& list : invocation.arguments().all("sizes")) {
    for (const std::string& size : split_at(list, ',')) options.sizes.push_back(whole_number("sizes", size, 2));
  }
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset();
  options.study = invocation.study_options();
  CurveResult result = curve(registry, data, options);
  const auto completed = [](const CurveResult::Curve& model) { return model.points.back().failure.empty(); };
  return invocation.deliver_study(result, std::any_of(result.models.begin(), result.models.end(), completed));
}

}  // namespace

Command curve_command() {
  return {
      "curve",
      "DATA",
      "Show training and test error against the number of training rows.",
      "diabetes.csv --target progression --model ridge --model knn",
      {{"Sizes", {{"sizes", "N,N...", "The training sizes. Default: seven, evenly spaced in the logarithm.", true}}},
       column_options(),
       method_options(
           {"model", "loss", "split", "inner", "tune-rows", "select", "estimator", "level", "scale", "seed"}),
       run_options(),
       file_options()},
      run_curve};
}

}  // namespace foldwise::cli
