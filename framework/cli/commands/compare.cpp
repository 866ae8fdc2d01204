#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_compare(Invocation& invocation) {
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset();
  CompareResult result = compare(registry, data, invocation.study_options());
  return invocation.deliver_study(result);
}

}  // namespace

Command compare_command() {
  return {"compare",
          "DATA",
          "Estimate each model's error with its tuning nested inside, test the differences, and choose.",
          "wdbc.csv --target diagnosis --out run",
          taker::compare,
          run_compare};
}

}  // namespace foldwise::cli
