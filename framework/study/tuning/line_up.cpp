#include "study/tuning/line_up.hpp"

#include <algorithm>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "study/tuning/workload.hpp"
#include "system/memory.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::string slow_model_note(const std::string& name, const std::string& reason) {
  return compose("Left out {0}, which is slow {1}. To try it all the same, pass [model {0}].", name, reason);
}

/// Why the default line-up does without it, or nothing.
std::string reason_to_skip(const Problem& problem, const Procedure& procedure, Index rows) {
  const Index columns = procedure.input.columns;
  if (procedure.input.sparse && takes_sparse(problem, procedure)) return {};
  if (procedure.input.sparse && defaults::is_too_wide_to_copy(rows, columns))
    return fmt::format("on a dense copy of {}", counted(columns, "sparse column"));
  const Index most = procedure.model().description().most_columns;
  return most > 0 && columns > most ? "above " + counted(most, "column") : "";
}

/// Why its dense copy of sparse rows cannot be made, as a clause; or nothing.
std::string want_of_memory(const Problem& problem, const Procedure& procedure, Index rows) {
  if (!procedure.input.sparse || takes_sparse(problem, procedure)) return {};
  const double bytes = static_cast<double>(rows) * row_bytes_of(problem, procedure);
  if (bytes < available_memory()) return {};
  return fmt::format("takes no sparse rows, and a dense copy of {} and {} needs about {} of memory",
                     counted(rows, "row"), counted(procedure.input.columns, "column"), byte_text(bytes));
}

void take_sparse_form(const Study& study, Procedure& procedure) {
  const std::string form = defaults::sparse_form(procedure.model().name());
  if (form.empty()) return;
  procedure.space = study.problem.catalog()->search("model", form);
  study.diagnostics.note(fmt::format("The rows are sparse and wide, so {} stands for {}.", procedure.label, form));
}

}  // namespace

std::vector<std::string> line_up(const Study& study, Index rows) {
  if (!study.problem.options().models.empty()) return study.problem.options().models;
  std::vector<std::string> names;
  for (const std::string& name : defaults::models(study.problem.data().class_count() > 0)) {
    const Index most = study.problem.catalog()->at("model", name).description().most_rows;
    if (most > 0 && rows > most) {
      study.diagnostics.note(slow_model_note(name, "above " + counted(most, "row")));
    } else {
      names.push_back(name);
    }
  }
  return names;
}

void leave_out_too_wide(const Study& study, std::vector<Procedure>& procedures, Index rows) {
  const Problem& problem = study.problem;
  const bool by_default = problem.options().models.empty();
  const std::string remedy = compose("Keep fewer columns with [step select] or [step pca].");
  std::string refusal;
  for (Procedure& procedure : std::exchange(procedures, {})) {
    if (by_default && procedure.input.sparse && defaults::is_too_wide_to_copy(rows, procedure.input.columns))
      take_sparse_form(study, procedure);
    if (const std::string want = want_of_memory(problem, procedure, rows); !want.empty()) {
      study.diagnostics.note(fmt::format("Left out {}, which {}. {}", procedure.label, want, remedy));
      refusal = fmt::format("{} {}.\n{}", procedure.label, want, remedy);
    } else if (const std::string reason = by_default ? reason_to_skip(problem, procedure, rows) : ""; !reason.empty()) {
      study.diagnostics.note(slow_model_note(procedure.label, reason));
    } else {
      procedures.push_back(std::move(procedure));
    }
  }
  const auto is_baseline = [](const Procedure& one) { return one.model().name() == defaults::baseline; };
  if (!refusal.empty() && std::ranges::all_of(procedures, is_baseline)) throw InvalidInput(refusal);
}

}  // namespace foldwise
