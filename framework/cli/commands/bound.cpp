#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_bound(Invocation& invocation) {
  BoundOptions options = invocation.options().bound;
  options.criterion = invocation.operand(0);
  return invocation.deliver(bound(invocation.registry(), options), {});
}

}  // namespace

Command bound_command() {
  return {"bound",
          "SPEC",
          "Work out a bound on the risk, or the rows that it needs.",
          "vc:dimension=3:delta=0.05 --rows 1000 --error 0.1",
          taker::bound,
          run_bound,
          "criterion"};
}

}  // namespace foldwise::cli
