#include "study/fields.hpp"

#include "study/tuning/workload.hpp"
#include "study/verdict/figures.hpp"

namespace foldwise {
namespace {

/// The predicted values. With one feature and two classes, they are the positive class's probabilities if there are
/// any.
std::vector<double> field_of(const Predictions& predictions, const CompareResult::Probes& probes) {
  std::vector<double> field(predictions.values.begin(), predictions.values.end());
  if (!probes.y.empty() || predictions.class_count != 2) return field;
  for (std::size_t probe = 0; 2 * probe < predictions.probabilities.size(); ++probe)
    field[probe] = predictions.probabilities[2 * probe + 1];
  return field;
}

}  // namespace

// The probes are run as the test rows of a second study, so that a plugin is isolated as it is in any other fit.
void draw_fields(const Study& study, std::span<const Procedure> procedures, std::vector<SharedChoice> choices,
                 CompareResult& result) {
  result.probes = probes_of(study.problem.data());
  if (result.probes.x.empty()) return;
  StudyOptions options = study.problem.options();
  options.run.journal.clear();
  options.run.progress = nullptr;
  const auto with_probes = with_probe_rows(study.problem.data(), probe_rows(result.probes));
  const Problem problem(study.problem.catalog(), *with_probes, options);
  Diagnostics unreported(problem);
  for (const Component* component : study.diagnostics.components()) unreported.record_use(*component);
  const Study probing{problem, unreported};

  const std::span<const Index> probes = problem.every_row().subspan(study.problem.data().own_rows);
  const Split split{{probes.begin(), probes.end()}};
  const Placement placement{problem.every_row(), &split};
  const auto not_drawn = std::make_shared<const Choice>(Choice{.failure = "it is not drawn"});
  for (std::size_t index = 0; index < choices.size(); ++index) {
    // A guest reads rows from its caller's table, which does not hold the probes.
    if (!result.models[index].failure.empty() || procedures[index].label == result.baseline ||
        procedures[index].has_guest())
      choices[index] = not_drawn;
  }
  Engine engine = start_engine(probing, workload_of(procedures, problem.data().row_count()));
  const std::vector<std::vector<Trial>> trials =
      try_choices(probing, engine, procedures, {&choices, 1}, {&placement, 1});
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (choices[index] != not_drawn)
      result.models[index].figures.field = field_of(trials[index].front().predictions(), result.probes);
  }
}

}  // namespace foldwise
