
#include <algorithm>
#include <foldwise/random.hpp>

#include "options/messages.hpp"
#include "study/studies.hpp"
#include "study/tuning/blending.hpp"
#include "study/tuning/criteria.hpp"
#include "study/tuning/planning.hpp"
#include "study/tuning/workload.hpp"

namespace foldwise {
namespace {

constexpr Index point_limit = 14;

/// Draws `points` random points, and returns 2^points copies of them, one for each way to label them with two classes.
std::shared_ptr<const Data> every_labelling(Index points, Index dimensions, Random& random) {
  std::vector<double> placement(points * dimensions);
  for (double& coordinate : placement) coordinate = random.normal();
  std::vector<double> features;
  std::vector<double> targets;
  for (Index labelling = 0; labelling < Index{1} << points; ++labelling) {
    features.insert(features.end(), placement.begin(), placement.end());
    for (Index point = 0; point < points; ++point) targets.push_back(static_cast<double>((labelling >> point) & 1));
  }
  return synthetic_data(std::move(features), std::move(targets), 2);
}

/// Counts the labellings that some setting of the model fits without an error.
Index count_realized(const SharedCatalog& catalog, const StudyOptions& options, const std::shared_ptr<const Data>& data,
                     Index points, ShatterResult& result) {
  const Problem problem(catalog, *data, options);
  Diagnostics diagnostics(problem);
  const Study study{problem, diagnostics};
  const Procedure procedure = plan_procedures(study, {.specs = options.models,
                                                      .rows = problem.own_rows().first(points),
                                                      .smallest_training = points,
                                                      .lists_settings = true})
                                  .front();
  require_no_blend({&procedure, 1}, "shatter");
  if (procedure.grid.has_range())
    throw InvalidInput("shatter tries every setting of a list. Give the range a count, as in 0.01..100@20log.");
  const Split whole = resubstitution(points);
  const Split* splits = &whole;
  std::vector<SearchJob> jobs;
  for (Index first = 0; first < data->row_count(); first += points)
    jobs.push_back(procedure.exhaustive_job(procedure.grid, problem.own_rows().subspan(first, points), {&splits, 1},
                                            procedure.for_loss));
  Engine engine = start_engine(study, workload_of({&procedure, 1}, points));
  const std::vector<SearchRecord> records = run_searches(jobs, on_engine(study, engine));
  return std::count_if(records.begin(), records.end(), [&](const SearchRecord& record) {
    const std::vector<FitCell> cells = record.only_cells();
    if (result.warnings.empty() && std::all_of(cells.begin(), cells.end(), std::mem_fn(&FitCell::failed)))
      result.warnings.push_back("Some fits failed, and their labellings are not counted: " +
                                cells.front().details->failure);
    return std::any_of(cells.begin(), cells.end(), [](const FitCell& cell) { return cell.error == 0; });
  });
}

}  // namespace

ShatterResult run_shatter(const SharedCatalog& catalog, const ShatterOptions& options) {
  if (options.dimensions < 1 || options.dimensions > 1000)
    throw InvalidInput(compose("[dimensions] must be from 1 to 1000."));
  if (options.trials < 1) throw InvalidInput(compose("[trials] must be at least 1."));
  const Index most = options.points != 0 ? options.points : std::min(point_limit, options.dimensions + 3);
  if (most < 1 || most > point_limit)
    throw InvalidInput(compose("[points] must be from 1 to {}, since each point doubles the fits.", point_limit));

  const StudyOptions study{.models = {options.model}, .seed = options.seed, .run = options.run};
  ShatterResult result{options.model, options.dimensions};
  Random random(options.seed);
  for (Index points = 1; points <= most; ++points) {
    Index& realized = result.labellings.emplace_back(0);
    for (Index trial = 0; trial < options.trials && realized < Index{1} << points; ++trial) {
      realized = std::max(realized, count_realized(catalog, study, every_labelling(points, options.dimensions, random),
                                                   points, result));
    }
    if (realized == Index{1} << points) result.vc_dimension = points;
  }
  return result;
}

}  // namespace foldwise
