#include "cli/invocation.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "text/names.hpp"
#include "text/spec.hpp"
#include "text/terminal.hpp"
#include "text/words.hpp"

namespace foldwise::cli {

Invocation::Invocation(Arguments arguments, std::string command_line)
    : arguments_(std::move(arguments)), command_line_(std::move(command_line)) {}

std::vector<std::string> Invocation::inputs() const {
  std::vector<std::string> files = arguments_.operands();
  files.insert(files.end(), {options().test, options().config});
  std::replace(files.begin(), files.end(), std::string("-"), std::string("/dev/stdin"));
  for (const std::filesystem::path& plugin : options().registry.plugins) files.push_back(plugin);
  // Any value in a spec may be a file, as in cost:file=costs.csv.
  for (const std::string& spec : arguments_.specs()) {
    for (const Spec::Assignment& assignment : parse_spec(spec).assignments) {
      for (const std::string_view value : cut_unescaped(assignment.values, ',')) files.push_back(unescape(value));
    }
  }
  return files;
}

void Invocation::suggest_predict(const std::string& model_file) {
  next_command_ = fmt::format("foldwise predict {} NEW.csv", as_argument(model_file));
  for (const std::filesystem::path& plugin : options().registry.plugins)
    next_command_ += " --plugin " + as_argument(plugin.string());
}

const Registry& Invocation::registry() {
  if (!registry_) {
    for (const std::string& warning : registry_.emplace(options().registry).warnings()) tell("warning", warning);
  }
  return *registry_;
}

Dataset Invocation::dataset(const Roles& roles) {
  return Dataset::read(operand(0), registry().roles_for(options().study, roles), options().read, options().test);
}

Dataset Invocation::dataset() { return dataset(options().roles); }

StudyOptions Invocation::study_options() {
  StudyOptions study = options().study;
  study.run.cancel = interrupted_;
  if (const OutFolder* folder = out_folder()) study.run.journal = folder->journal();
  if (is_terminal(STDERR_FILENO) && !options().quiet)
    study.run.progress = [this](const Progress& progress) { bar_.show(progress); };
  return study;
}

OutFolder* Invocation::out_folder() {
  if (!folder_ && !options().out.empty() && !options().study.dry_run) folder_.emplace(options().out, inputs());
  return folder_ ? &*folder_ : nullptr;
}

void Invocation::note(const std::string& text) const {
  if (!options().quiet) tell("note", text);
}

void Invocation::write_files(const Reportable& result, const FurtherFiles& further, OutFolder& folder) {
  folder.write({further.model ? further.model->bytes() : "", to_html(result), to_json(result),
                further.held_out != nullptr ? predictions_csv(*further.held_out) : ""});
  add_closing(folder.receipt());
  if (further.model) suggest_predict(folder.model());
}

int Invocation::deliver(const Reportable& result, const std::vector<std::string>& warnings,
                        const FurtherFiles& further) {
  for (const std::string& warning : warnings) tell("warning", warning);
  const bool is_success = succeeded(result);
  // The result comes first, so that a full disk does not lose it; but a reader that has gone must not stop the files.
  std::exception_ptr unprinted;
  try {
    print(options().json ? to_json(result) : to_text(result, wants_colour(STDOUT_FILENO)));
  } catch (const Failure&) {
    unprinted = std::current_exception();
  }
  if (OutFolder* folder = out_folder()) {
    if (is_success) write_files(result, further, *folder);
    if (const std::string left = folder->leftovers(); !left.empty()) tell("warning", left);
  }
  if (unprinted) std::rethrow_exception(unprinted);
  if (!closing_.empty() && !options().json) print(wrapped("", closing_));
  if (!next_command_.empty() && !options().json) print("Next: " + printable(next_command_) + '\n');
  if (!is_success && options().json) tell("error", "it did not succeed; each failure has its message in the result.");
  return is_success ? 0 : 1;
}

}  // namespace foldwise::cli
