#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_explain(Invocation& invocation) {
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset();
  CompareResult result = explain(registry, data, invocation.study_options());
  return invocation.deliver_study(result);
}

}  // namespace

Command explain_command() {
  return {"explain",
          "DATA",
          "Show what a model relies on, and where it goes wrong. Of several models, it takes the best.",
          "diabetes.csv --target progression --model ridge --by sex",
          taker::explain,
          run_explain};
}

}  // namespace foldwise::cli
