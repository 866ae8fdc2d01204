#include <unistd.h>

#include "cli/invocation.hpp"
#include "cli/options.hpp"
#include "text/terminal.hpp"

namespace foldwise::cli {
namespace {

int run_predict(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const SavedModel model = SavedModel::load(invocation.registry(), invocation.operand(0));
  const PredictOptions options{arguments.has("probabilities"), arguments.all("keep"), read_options_from(arguments)};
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
          {{"Output",
            {{"probabilities", "", "Add a column p_CLASS for each class."},
             {"keep", "COLS", "Copy these columns, in front.", true}}},
           run_options({"jobs", "plugin", "cpu", "config", "quiet"}),
           file_options()},
          run_predict};
}

}  // namespace foldwise::cli
