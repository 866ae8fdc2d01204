#include "cli/invocation.hpp"
#include "options/derived.hpp"

namespace foldwise::cli {
namespace {

int run_shatter(Invocation& invocation) {
  OptionValues options = invocation.options();
  options.study = invocation.study_options();
  const ShatterResult result = shatter(invocation.registry(), shatter_options(options));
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
