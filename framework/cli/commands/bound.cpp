#include "cli/invocation.hpp"
#include "cli/options.hpp"

namespace foldwise::cli {
namespace {

int run_bound(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const BoundOptions options{invocation.operand(0), arguments.whole("rows", 0), arguments.real("error", 0),
                             arguments.real("epsilon", 0)};
  return invocation.deliver(bound(invocation.registry(), options), {});
}

}  // namespace

Command bound_command() {
  return {"bound",
          "SPEC",
          "Work out a bound on the risk, or the rows that it needs.",
          "vc:dimension=3:delta=0.05 --rows 1000 --error 0.1",
          {{"The question",
            {{"rows", "N", "The number of training rows."},
             {"error", "0", "The share of them that are wrong."},
             {"epsilon", "E", "In place of --rows: find the rows that bring the bound within E of the error."}}},
           run_options({"json", "plugin", "config", "quiet"})},
          run_bound};
}

}  // namespace foldwise::cli
