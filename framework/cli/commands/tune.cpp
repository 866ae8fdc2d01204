#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_tune(Invocation& invocation) {
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset();
  TuneResult result = tune(registry, data, invocation.study_options());
  return invocation.deliver_study(result);
}

}  // namespace

Command tune_command() {
  return {"tune",
          "DATA",
          "Show the error of each setting, beside what criteria such as AIC and BIC say.",
          "diabetes.csv --target progression --model ridge --criterion all",
          taker::tune,
          run_tune};
}

}  // namespace foldwise::cli
