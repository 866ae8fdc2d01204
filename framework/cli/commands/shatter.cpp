#include "cli/invocation.hpp"
#include "cli/options.hpp"

namespace foldwise::cli {
namespace {

int run_shatter(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const StudyOptions study = invocation.study_options();
  if (study.models.size() != 1) throw InvalidInput("shatter takes exactly one --model.");
  ShatterOptions options{.model = study.models.front(), .seed = study.seed, .run = study.run};
  options.dimensions = arguments.whole("dimensions", options.dimensions);
  options.points = arguments.whole("points", options.points);
  options.trials = arguments.whole("trials", options.trials);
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
          {{"The points",
            {{"model", "SPEC", "The model. A labelling counts if any of its settings fits it."},
             {"dimensions", "2", "Of the points."},
             {"points", "N", "The most to try. Default: dimensions + 3."},
             {"trials", "10", "Random placements of each number of points."}}},
           method_options({"seed"}),
           run_options({"json", "jobs", "executor", "timeout", "plugin", "cpu", "config", "quiet"})},
          run_shatter};
}

}  // namespace foldwise::cli
