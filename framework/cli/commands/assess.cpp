#include "cli/invocation.hpp"
#include "options/derived.hpp"

namespace foldwise::cli {
namespace {

int run_assess(Invocation& invocation) {
  AssessOptions options = invocation.options().assess;
  const Roles roles = roles_to_assess(invocation.options(), invocation.arguments().has("missing"));
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset(roles);
  options.study = invocation.study_options();
  CompareResult result = assess(registry, data, options);
  return invocation.deliver_study(result);
}

}  // namespace

Command assess_command() {
  return {"assess",
          "DATA",
          "Give intervals and paired tests for predictions that any tool made, on one test set or on folds.",
          "test.csv --target y --score forest --score boosting --loss auc",
          taker::assess,
          run_assess};
}

}  // namespace foldwise::cli
