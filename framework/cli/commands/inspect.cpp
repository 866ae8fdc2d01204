#include "cli/invocation.hpp"
#include "cli/options.hpp"

namespace foldwise::cli {
namespace {

int run_inspect(Invocation& invocation) {
  const Inspection result = inspect(invocation.operand(0), read_options_from(invocation.arguments()));
  for (const std::string& note : result.notes) invocation.note(note);
  return invocation.deliver(result, result.warnings);
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "DATA",
          "Show how a file is read: dialect, columns, types, missing cells and first rows.",
          "wdbc.csv",
          {file_options(), run_options({"json", "jobs", "config", "quiet"})},
          run_inspect};
}

}  // namespace foldwise::cli
