#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_shatter(Invocation& invocation) {
  const StudyOptions study = invocation.study_options();
  if (study.models.size() != 1) throw InvalidInput("shatter takes exactly one --model.");
  ShatterOptions options = invocation.options().shatter;
  options.model = study.models.front();
  options.seed = study.seed;
  options.run = study.run;
  options.run.progress = nullptr;
  const ShatterResult result = shatter(invocation.registry(), options);
  return invocation.deliver(result, result.warnings);
}

}  // namespace

Command shatter_command() {
  return {"shatter",
          "",
          "Count the labellings that a model can realize: a lower bound on its VC dimension.",
          "--model svm:kernel=linear:C=1e6 --dimensions 2",
          taker::shatter,
          run_shatter};
}

}  // namespace foldwise::cli
