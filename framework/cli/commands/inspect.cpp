#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_inspect(Invocation& invocation) {
  const Inspection result = inspect(invocation.operand(0), invocation.options().read);
  for (const std::string& note : result.notes) invocation.note(note);
  return invocation.deliver(result, result.warnings);
}

}  // namespace

Command inspect_command() {
  return {"inspect",  "DATA",         "Show how a file is read: dialect, columns, types, missing cells and first rows.",
          "wdbc.csv", taker::inspect, run_inspect};
}

}  // namespace foldwise::cli
