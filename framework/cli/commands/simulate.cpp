#include <algorithm>

#include "cli/invocation.hpp"
#include "cli/options.hpp"

namespace foldwise::cli {
namespace {

int run_simulate(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  SimulateOptions options{.generator = invocation.operand(0)};
  options.rows = arguments.whole("rows", options.rows);
  if (arguments.has("write")) {
    const std::string sample =
        sample_csv(invocation.registry(), options.generator, options.rows, study_options_from(arguments).seed);
    if (arguments.text("write") != "-") require_writable(arguments.text("write"), {});
    arguments.text("write") == "-" ? print(sample) : write_atomically(arguments.text("write"), sample);
    return 0;
  }
  options.trials = arguments.whole("trials", options.trials);
  options.test_rows = arguments.whole("test-rows", options.test_rows);
  options.study = invocation.study_options();
  SimulateResult result = simulate(invocation.registry(), options);
  const auto completed = [](const CandidateInfo& candidate) { return candidate.failure.empty(); };
  return invocation.deliver_study(result, std::any_of(result.candidates.begin(), result.candidates.end(), completed));
}

}  // namespace

Command simulate_command() {
  return {"simulate",
          "GENERATOR",
          "With the truth known: bias, variance, true risk, and how well each estimate does.",
          "sine --rows 30 --model linear:degree=1..7 --criterion all",
          {{"The simulation (each setting is a candidate; with --inner or --select, each tuned model)",
            {{"rows", "100", "Of each training set."},
             {"trials", "200", "The number of training sets."},
             {"test-rows", "10000", "Fresh inputs over which true risks are averaged."},
             {"write", "FILE", "Only save one sample, as CSV."}}},
           method_options({"model", "loss", "split", "inner", "select", "criterion", "estimator", "comparison", "level",
                           "scale", "seed"}),
           run_options()},
          run_simulate};
}

}  // namespace foldwise::cli
