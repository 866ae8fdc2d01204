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

/// Why the model is too slow for the default line-up, such as "above 20,000 rows". Empty if it is not.
std::string reason_to_skip(const Problem& problem, const Procedure& procedure, Index rows) {
  const Index columns = procedure.input.columns;
  const Index most_rows =
      procedure.in_sparse_form ? defaults::most_rows_in_sparse_form : procedure.model().description().most_rows;
  if (most_rows > 0 && rows > most_rows) return "above " + counted(most_rows, "row");
  if (procedure.input.sparse && takes_sparse(problem, procedure)) return {};
  if (procedure.input.sparse && defaults::is_too_wide_to_copy(rows, columns))
    return fmt::format("on a dense copy of {}", counted(columns, "sparse column"));
  const Index most = procedure.model().description().most_columns;
  return most > 0 && columns > most ? "above " + counted(most, "column") : "";
}

/// If the model needs a dense copy of sparse rows that does not fit in memory, a clause that says so. Otherwise empty.
std::string want_of_memory(const Problem& problem, const Procedure& procedure, Index rows) {
  if (!procedure.input.sparse || takes_sparse(problem, procedure)) return {};
  const double bytes = static_cast<double>(rows) * row_bytes_of(problem, procedure);
  if (bytes < available_memory()) return {};
  return fmt::format("takes no sparse rows, and a dense copy of {} and {} needs about {} of memory",
                     counted(rows, "row"), counted(procedure.input.columns, "column"), byte_text(bytes));
}

void take_sparse_form(const Problem& problem, Procedure& procedure) {
  const std::string form = defaults::sparse_form(procedure.model().name());
  if (form.empty()) return;
  procedure.space = problem.catalog()->search("model", form);
  procedure.in_sparse_form = true;
}

/// Whether an outside plugin shadows this bundled model. The default line-up then skips the name, since a script that
/// was written for 1.0 must not start to run the outside model.
bool is_taken(const Study& study, const std::string& name) {
  const Catalog& catalog = *study.problem.catalog();
  if (!catalog.shadows(catalog.at("model", name))) return false;
  study.diagnostics.note(
      compose("Left out {0}, since an outside model has taken that name. To try that one, pass [model {0}].", name));
  return true;
}

}  // namespace

std::vector<std::string> default_models(const Study& study) {
  const Problem& problem = study.problem;
  std::vector<std::string> specs =
      defaults::models(problem.data().class_count() > 0, problem.loss().objective().family);
  std::erase_if(specs, [&](const std::string& spec) { return is_taken(study, parse_spec(spec).name); });
  return specs;
}

std::vector<std::string> line_up(const Study& study, bool with_blend) {
  if (!study.problem.options().models.empty()) return study.problem.options().models;
  std::vector<std::string> specs = default_models(study);
  if (with_blend && !is_taken(study, defaults::blend)) specs.emplace_back(defaults::blend);
  return specs;
}

bool names_blend(const Problem& problem, const std::string& spec) {
  const Component* model = problem.catalog()->find("model", parse_spec(spec).name);
  return model != nullptr && is_blend(*model);
}

void leave_out_unsuited(const Study& study, std::vector<Procedure>& procedures, Index rows, bool by_default) {
  const Problem& problem = study.problem;
  const std::string remedy = compose("Keep fewer columns with [step select] or [step pca].");
  std::string refusal;
  for (Procedure& procedure : std::exchange(procedures, {})) {
    if (by_default && procedure.input.sparse && defaults::is_too_wide_to_copy(rows, procedure.input.columns))
      take_sparse_form(problem, procedure);
    const std::string reason = by_default ? reason_to_skip(problem, procedure, rows) : "";
    if (const std::string want = want_of_memory(problem, procedure, rows); !want.empty()) {
      study.diagnostics.note(fmt::format("Left out {}, which {}. {}", procedure.label, want, remedy));
      refusal = fmt::format("{} {}.\n{}", procedure.label, want, remedy);
    } else if (!reason.empty()) {
      const std::string way = problem.options().models.empty()
                                  ? compose("To try it all the same, pass [model {}].", procedure.label)
                                  : compose("To mix it all the same, name each member of the blend with [model].");
      study.diagnostics.note(fmt::format("Left out {}, which is slow {}. {}", procedure.label, reason, way));
    } else {
      procedures.push_back(std::move(procedure));
    }
  }
  if (!refusal.empty() && std::ranges::none_of(procedures, &Procedure::learns_from_features))
    throw InvalidInput(refusal);
}

}  // namespace foldwise
