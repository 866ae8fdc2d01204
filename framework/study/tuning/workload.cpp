#include "study/tuning/workload.hpp"

#include <algorithm>

#include "registry/model_handle.hpp"

namespace foldwise {
namespace {

// How many 8-byte numbers a study holds for one test row of one split. They were fitted to the peak memory of runs with
// many repeats.
constexpr double listed_numbers = 5;   // Its position in each list of splits, and its target.
constexpr double scoring_numbers = 5;  // Its losses while two models are scored and compared.
constexpr double prediction_copies = 2;

double prediction_width(const Procedure& procedure, Index class_count) {
  const Outputs& outputs = procedure.for_report.outputs;
  return static_cast<double>(1 + (outputs.scores ? scores_per_row(class_count) : 0) +
                             (outputs.probabilities ? class_count : 0));
}

double cache_bytes(const Problem& problem, const Procedure& procedure, Index rows) {
  double most = 0;
  for (const Procedure& member : procedure.members) most = std::max(most, cache_bytes(problem, member, rows));
  if (!procedure.model().offers(FW_MODEL_MEMORY)) return most;
  for (const Setting& setting : procedure.grid.settings) {
    const ModelHandle model(
        Instance(procedure.model(), model_setting(procedure.steps.uses, setting), Call(problem.services())));
    most = std::max(most, model.cache_bytes(rows, procedure.input.columns));
  }
  return most;
}

/// The bytes of one row of that shape in a FeatureStore.
double stored_bytes(const InputShape& shape) {
  return shape.sparse ? (sizeof(double) + sizeof(std::int32_t)) * shape.entries
                      : sizeof(double) * static_cast<double>(shape.columns);
}

}  // namespace

bool takes_sparse(const Problem& problem, const Procedure& procedure) {
  const Call call(problem.services());
  return procedure.model().offers(FW_SPARSE) &&
         std::ranges::all_of(procedure.space.grid(nullptr, call).settings, [&](const Setting& setting) {
           return configure(procedure.model(), setting, call).takes_sparse();
         });
}

double row_bytes_of(const Problem& problem, const Procedure& procedure) {
  InputShape given = procedure.input;
  if (given.sparse && !takes_sparse(problem, procedure)) given = {.columns = given.columns};
  // A task holds its encoded rows, and the model is taken to need half as much again. If the model reads the training
  // rows in place, only the test rows are copied (taken to be a fifth), and the model is allowed an eighth. Each row
  // also has six numbers such as its target. Steps add one copy of their input and one of their output.
  double bytes = (given.in_place ? 0.2 + 0.125 : 1.5) * stored_bytes(given) + 6 * sizeof(double);
  if (!procedure.steps.uses.empty())
    bytes += stored_bytes(shape_without_steps(problem.data(), {})) + stored_bytes(procedure.input);
  return bytes;
}

Workload workload_of(std::span<const Procedure> procedures, Index task_rows, Cost cost) {
  Workload workload{.task_rows = task_rows, .cost = std::move(cost)};
  for (const Procedure& procedure : procedures) workload.row_bytes = std::max(workload.row_bytes, procedure.row_bytes);
  return workload;
}

Workload workload_of(const Problem& problem, std::span<const Procedure> procedures, std::span<const Split> splits,
                     Index row_count, Predicted predicted, Cost cost) {
  double tested = 0;
  double trained = 0;
  double listed = 0;
  for (const Split& split : splits) {
    tested += static_cast<double>(split.test.size());
    trained += static_cast<double>(split.training_count(row_count));
    listed += listed_numbers * static_cast<double>(split.test.size());
    if (split.training) listed += 2 * static_cast<double>(split.training->size());
  }
  Workload workload = workload_of(procedures, problem.data().row_count(), std::move(cost));
  // A task of the `folds` shortcut holds the position, the id and the target of every split's test rows at once.
  const auto offers_folds = [](const Procedure& procedure) { return procedure.model().offers(FW_MODEL_FOLDS); };
  if (std::ranges::none_of(splits, [](const Split& split) { return split.training.has_value(); }))
    listed += 3 * tested * static_cast<double>(std::ranges::count_if(procedures, offers_folds));
  workload.split_bytes = sizeof(double) * listed;
  const double kept = predicted == Predicted::none ? 0 : predicted == Predicted::test_rows ? tested : tested + trained;
  double numbers = scoring_numbers * tested;
  for (const Procedure& procedure : procedures) {
    numbers += kept * prediction_copies * prediction_width(procedure, problem.data().class_count());
    workload.cache_bytes = std::max(workload.cache_bytes, cache_bytes(problem, procedure, row_count));
  }
  if (predicted == Predicted::both_sides) numbers += trained;
  workload.result_bytes = sizeof(double) * numbers;
  return workload;
}

}  // namespace foldwise
