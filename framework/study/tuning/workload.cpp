#include "study/tuning/workload.hpp"

#include <algorithm>

#include "pipeline/pipeline.hpp"
#include "registry/model_handle.hpp"

namespace foldwise {
namespace {

// The numbers that a study holds for one row of one split, from the peak memory of runs with many repeats.
constexpr double listed_numbers = 5;   // Its position in each list of splits, and its target.
constexpr double scoring_numbers = 5;  // Its losses while two models are scored and compared.
constexpr double prediction_copies = 2;

double prediction_width(const Procedure& procedure, Index class_count) {
  const Outputs& outputs = procedure.for_report.outputs;
  return static_cast<double>(1 + (outputs.scores ? scores_per_row(class_count) : 0) +
                             (outputs.probabilities ? class_count : 0));
}

double cache_bytes(const Problem& problem, const Procedure& procedure, Index rows) {
  if (!procedure.model().offers(FW_MODEL_MEMORY)) return 0;
  const Index columns = most_encoded_columns(problem.data(), intake_of(procedure.model().description()));
  double most = 0;
  for (const Setting& setting : procedure.grid.settings) {
    const ModelHandle model(Instance(procedure.model(), setting, Call(problem.services())));
    most = std::max(most, model.cache_bytes(rows, columns));
  }
  return most;
}

}  // namespace

Workload workload_of(const Problem& problem, std::span<const Procedure> procedures, std::span<const Split> splits,
                     Index row_count, Predicted predicted, Index cells) {
  double tested = 0;
  double trained = 0;
  double listed = 0;
  for (const Split& split : splits) {
    tested += static_cast<double>(split.test.size());
    trained += static_cast<double>(split.training_count(row_count));
    listed += listed_numbers * static_cast<double>(split.test.size());
    if (split.training) listed += 2 * static_cast<double>(split.training->size());
  }
  Workload workload{.task_rows = problem.data().row_count(), .cells = cells, .split_bytes = sizeof(double) * listed};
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
