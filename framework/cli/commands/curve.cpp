#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_curve(Invocation& invocation) {
  CurveOptions options = invocation.options().curve;
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset();
  options.study = invocation.study_options();
  CurveResult result = curve(registry, data, options);
  return invocation.deliver_study(result);
}

}  // namespace

Command curve_command() {
  return {"curve",
          "DATA",
          "Show training and test error against the number of training rows.",
          "diabetes.csv --target progression --model ridge --model knn",
          taker::curve,
          run_curve};
}

}  // namespace foldwise::cli
