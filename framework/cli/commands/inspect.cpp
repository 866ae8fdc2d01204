#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_inspect(Invocation& invocation) {
  if (SavedModel::is_model_file(invocation.operand(0)))
    return invocation.deliver(SavedModel::inspect(invocation.registry(), invocation.operand(0)), {});
  const Inspection result = inspect(invocation.operand(0), invocation.options().read);
  for (const std::string& note : result.notes) invocation.note(note);
  return invocation.deliver(result, result.warnings);
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "DATA",
          "Show how a file is read: dialect, columns, types and first rows. Or describe a saved model.",
          "wdbc.csv",
          taker::inspect,
          run_inspect};
}

}  // namespace foldwise::cli
