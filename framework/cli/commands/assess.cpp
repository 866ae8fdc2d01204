#include "cli/invocation.hpp"
#include "cli/options.hpp"

namespace foldwise::cli {
namespace {

int run_assess(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  AssessOptions options;
  Roles roles = roles_from(arguments);
  for (const auto& [option, column] : arguments.in_order({"prediction", "score"})) {
    options.columns.push_back({column, option == "score"});
    roles.features.push_back(column);
    if (option == "prediction") roles.predictions.push_back(column);
  }
  if (options.columns.empty())
    throw InvalidInput("there is nothing to assess. Name each model's column with --prediction or --score.");
  if (!arguments.has("missing")) roles.missing = Missing::error;
  options.threshold = arguments.real("threshold", options.threshold);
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
          "Give intervals and paired tests for predictions that any tool made on one test set.",
          "test.csv --target y --score forest --score boosting --loss auc",
          {{"Models (one a column)",
            {{"prediction", "COL", "Predicted numbers or labels. Repeats.", true},
             {"score", "COL", "Scores or probabilities of the positive class. Repeats.", true},
             {"threshold", "0.5", "A score above it means positive."}}},
           column_options({"target", "group", "weight", "task", "positive", "missing"}),
           method_options({"loss", "metric", "estimator", "comparison", "level", "seed"}),
           run_options({"out", "json", "jobs", "plugin", "cpu", "config", "quiet"}),
           file_options()},
          run_assess};
}

}  // namespace foldwise::cli
