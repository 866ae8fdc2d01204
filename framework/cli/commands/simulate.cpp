#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_simulate(Invocation& invocation) {
  SimulateOptions options = invocation.options().simulate;
  options.generator = invocation.operand(0);
  if (const std::string& file = invocation.options().write; !file.empty()) {
    const std::string sample =
        sample_csv(invocation.registry(), options.generator, options.rows, invocation.options().study.seed);
    if (file != "-") require_writable(file, invocation.inputs());
    file == "-" ? print(sample) : write_atomically(file, sample);
    return 0;
  }
  options.study = invocation.study_options();
  SimulateResult result = simulate(invocation.registry(), options);
  return invocation.deliver_study(result);
}

}  // namespace

Command simulate_command() {
  return {"simulate",
          "GENERATOR",
          "With the truth known: bias, variance, true risk, and how well each estimate does.",
          "sine --rows 30 --model linear:degree=1..7 --criterion all",
          taker::simulate,
          run_simulate,
          "generator"};
}

}  // namespace foldwise::cli
