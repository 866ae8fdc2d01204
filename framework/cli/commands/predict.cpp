#include <unistd.h>

#include "cli/invocation.hpp"
#include "text/terminal.hpp"

namespace foldwise::cli {
namespace {

int run_predict(Invocation& invocation) {
  const SavedModel model = SavedModel::load(invocation.registry(), invocation.operand(0));
  PredictOptions options = invocation.options().predict;
  options.read = invocation.options().read;
  const auto write = [](std::string_view lines) {
    is_terminal(STDOUT_FILENO) ? print(printable(lines, true)) : print(lines);
  };
  for (const std::string& warning : model.predict(invocation.operand(1), options, write)) tell("warning", warning);
  return 0;
}

}  // namespace

Command predict_command() {
  return {"predict",
          "MODEL DATA",
          "Apply a saved model, and print CSV with a row for each row of DATA.",
          "model.fwm new.csv --probabilities --keep id",
          taker::predict,
          run_predict};
}

}  // namespace foldwise::cli
