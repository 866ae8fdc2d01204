#pragma once

#include <foldwise/foldwise.hpp>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "system/out_folder.hpp"

namespace foldwise::cli {

/// What some results leave in --out, besides the report and the JSON.
struct FurtherFiles {
  std::optional<SavedModel> model{};
  const CompareResult* held_out = nullptr;
};

/// One run of one command: what it is given, and how its result reaches the user.
class Invocation {
 public:
  Invocation(Arguments arguments, std::string command_line);

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] const OptionValues& options() const { return arguments_.values(); }
  [[nodiscard]] const std::string& operand(std::size_t index) const { return arguments_.operands()[index]; }
  /// The files that must not be overwritten.
  [[nodiscard]] std::vector<std::string> inputs() const;

  /// Ends the text with the command that applies a model which this run saved.
  void suggest_predict(const std::string& model_file);

  /// Loads the plugins when first asked, and tells of those that it skips.
  const Registry& registry();
  /// The first operand, with any --test file, and with the columns that the specs name.
  [[nodiscard]] Dataset dataset(const Roles& roles);
  [[nodiscard]] Dataset dataset();
  /// With the progress bar, Ctrl-C and the journal of --out in place.
  StudyOptions study_options();

  /// Claims the folder of --out when first asked; null without that option, and in a dry run.
  OutFolder* out_folder();

  void note(const std::string& text) const;
  /// A last line for the reader of the text, such as what was saved.
  void add_closing(const std::string& text) { closing_ += (closing_.empty() ? "" : " ") + text; }

  /// Prints the result and, if it succeeded, writes it to --out. Returns the exit status.
  int deliver(const Reportable& result, const std::vector<std::string>& warnings, const FurtherFiles& further = {});

  template <class Result>
  int deliver_study(Result& result) {
    result.run.command = command_line_;
    FurtherFiles further;
    if constexpr (requires { result.model; }) further.model = result.model;
    if constexpr (requires { result.held_out; }) further.held_out = &result;
    bar_.clear();
    for (const std::string& text : result.run.notes) note(text);
    if (result.run.tasks_reused > 0)
      note("The journal had " + std::to_string(result.run.tasks_reused) + " of the " +
           std::to_string(result.run.tasks) + " tasks.");
    return deliver(result, result.warnings, further);
  }

 private:
  void write_files(const Reportable& result, const FurtherFiles& further, OutFolder& folder);

  Arguments arguments_;
  std::string command_line_;
  const std::atomic<bool>* interrupted_ = handle_interrupts();
  std::optional<Registry> registry_;
  std::optional<OutFolder> folder_;
  ProgressBar bar_;
  std::string closing_;
  std::string next_command_;  ///< Never wrapped, so that it can be pasted.
};

}  // namespace foldwise::cli
