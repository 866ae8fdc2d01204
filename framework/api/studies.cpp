#include "study/studies.hpp"

#include "api/spelling.hpp"
#include "study/simulation/drawn_data.hpp"

namespace foldwise {
namespace {

template <class Work>
auto run_study(const Registry& registry, const StudyOptions& options, const Work& work) {
  auto result = on_threads(options.run.jobs, work);
  result.run.cpu = registry.cpu();
  spell(result);
  return result;
}

}  // namespace

CompareResult compare(const Registry& registry, const Dataset& data, const StudyOptions& options) {
  return run_study(registry, options, [&] { return run_compare(registry.catalog(), *data.data(), options); });
}

CompareResult explain(const Registry& registry, const Dataset& data, const StudyOptions& options) {
  return run_study(registry, options, [&] { return run_explain(registry.catalog(), *data.data(), options); });
}

SplitListing list_splits(const Registry& registry, const Dataset& data, const StudyOptions& options) {
  return run_study(registry, options, [&] { return run_split(registry.catalog(), *data.data(), options); });
}

CompareResult assess(const Registry& registry, const Dataset& data, const AssessOptions& options) {
  return run_study(registry, options.study, [&] { return run_assess(registry.catalog(), *data.data(), options); });
}

TuneResult tune(const Registry& registry, const Dataset& data, const StudyOptions& options) {
  return run_study(registry, options, [&] { return run_tune(registry.catalog(), *data.data(), options); });
}

FitResult fit(const Registry& registry, const Dataset& data, const StudyOptions& options) {
  return run_study(registry, options, [&] { return run_fit(registry.catalog(), *data.data(), options); });
}

CurveResult curve(const Registry& registry, const Dataset& data, const CurveOptions& options) {
  return run_study(registry, options.study, [&] { return run_curve(registry.catalog(), *data.data(), options); });
}

SimulateResult simulate(const Registry& registry, const SimulateOptions& options) {
  return run_study(registry, options.study, [&] { return run_simulate(registry.catalog(), options); });
}

std::string sample_csv(const Registry& registry, const std::string& spec, Index rows, std::uint64_t seed) {
  return with_spelled_errors([&] { return draw_sample(*registry.catalog(), spec, rows, seed); });
}

ShatterResult shatter(const Registry& registry, const ShatterOptions& options) {
  ShatterResult result = on_threads(options.run.jobs, [&] { return run_shatter(registry.catalog(), options); });
  spell(result.warnings);
  return result;
}

BoundResult bound(const Registry& registry, const BoundOptions& options) {
  return with_spelled_errors([&] { return run_bound(*registry.catalog(), options); });
}

RankResult rank(const std::vector<Standing>& standings, double level) {
  return with_spelled_errors([&] { return run_rank(standings, level); });
}

}  // namespace foldwise
