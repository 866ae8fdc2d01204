#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_assess(Invocation& invocation) {
  AssessOptions options = invocation.options().assess;
  Roles roles = invocation.options().roles;
  for (const auto& [column, is_score] : options.columns) {
    roles.features.push_back(column);
    if (!is_score) roles.predictions.push_back(column);
  }
  if (options.columns.empty())
    throw InvalidInput("there is nothing to assess. Name each model's column with --prediction or --score.");
  if (!invocation.arguments().has("missing")) roles.missing = Missing::error;
  const Registry& registry = invocation.registry();
  const Dataset data = invocation.dataset(roles);
  options.study = invocation.study_options();
  CompareResult result = assess(registry, data, options);
  return invocation.deliver_study(result, !result.chosen.empty());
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
