#include "cli/invocation.hpp"
#include "cli/options.hpp"

namespace foldwise::cli {
namespace {

int run_tune(Invocation& invocation) {
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset();
  TuneResult result = tune(registry, data, invocation.study_options());
  return invocation.deliver_study(result, result.best >= 0);
}

}  // namespace

Command tune_command() {
  return {"tune",
          "DATA",
          "Show the error of each setting, beside what criteria such as AIC and BIC say.",
          "diabetes.csv --target progression --model ridge --criterion all",
          {column_options(),
           method_options({"model", "loss", "split", "tune-rows", "select", "criterion", "estimator", "scale", "seed"}),
           run_options(), file_options()},
          run_tune};
}

}  // namespace foldwise::cli
