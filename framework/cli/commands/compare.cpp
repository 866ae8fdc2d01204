#include "cli/invocation.hpp"
#include "cli/options.hpp"

namespace foldwise::cli {
namespace {

int run_compare(Invocation& invocation) {
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset();
  CompareResult result = compare(registry, data, invocation.study_options());
  return invocation.deliver_study(result, !result.chosen.empty());
}

}  // namespace

Command compare_command() {
  return {"compare",
          "DATA",
          "Estimate each model's error with its tuning nested inside, test the differences, and choose.",
          "wdbc.csv --target diagnosis --out run",
          {column_options(),
           method_options({"model", "loss", "metric", "split", "inner", "tune-rows", "select", "estimator",
                           "comparison", "level", "scale", "seed"}),
           run_options(), file_options()},
          run_compare};
}

}  // namespace foldwise::cli
