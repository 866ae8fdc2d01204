#include "training.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>

#include "one_against_one.hpp"
#include "solver.hpp"

namespace foldwise::svm {
namespace {

Problem regression_problem(const Rows& rows) {
  Problem problem{.rows = first_indices(rows.count()), .is_regression = true, .target_offset = rows.targets[0]};
  for (const Index row : problem.rows) {
    problem.targets.push_back(rows.targets[row] - problem.target_offset);
    problem.weights.push_back(rows.weight(row));
  }
  return problem;
}

Problem pair_problem(const Rows& rows, ClassPair pair) {
  Problem problem;
  for (Index row = 0; row < rows.count(); ++row) {
    if (rows.label(row) != pair.first && rows.label(row) != pair.second) continue;
    problem.rows.push_back(row);
    problem.targets.push_back(rows.label(row) == pair.second ? 1 : -1);
    problem.weights.push_back(rows.weight(row));
  }
  return problem;
}

/// Groups the settings by kernel. Each group lists their positions, sorted by epsilon and then by rising cost, so that
/// each solution can start from the one before.
std::vector<Indices> chains_by_kernel(std::span<const Options> settings) {
  Indices order = first_indices(std::ssize(settings));
  const auto key = [&](Index at) {
    const Options& options = settings[at];
    return std::tuple(options.kernel.sort_key(), options.epsilon, options.cost, at);
  };
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return key(a) < key(b); });
  std::vector<Indices> chains;
  for (const Index at : order) {
    if (chains.empty() || settings[chains.back().front()].kernel != settings[at].kernel) chains.emplace_back();
    chains.back().push_back(at);
  }
  return chains;
}

/// Solves every setting, and calls keep(setting, solver) for each, from any thread.
///
/// The memory budget is the smallest `cache` of the settings. It is spent first on one whole kernel matrix, then on the
/// table of distances or inner products that all the kernels are computed from, and then on further kernel matrices, so
/// that several kernels are solved in parallel.
template <class Keep>
void solve_all(std::span<const Options> settings, const Problem& problem, Measures measures, const Keep& keep,
               const Context& context) {
  const std::vector<Indices> chains = chains_by_kernel(settings);
  double budget = infinity;
  for (const Options& options : settings) budget = std::min(budget, options.cache_bytes);
  const double matrix_bytes = measures.bytes_per_row() * static_cast<double>(measures.count());
  if (chains.size() > 1 && budget >= 2 * matrix_bytes) {
    measures.tabulate(context);
    budget -= matrix_bytes;
  }
  const auto workers = static_cast<Index>(std::clamp(budget / matrix_bytes, 1.0, static_cast<double>(chains.size())));

  std::atomic<Index> next_chain = 0;
  context.parallel_for(workers, [&](Index /*worker*/) {
    KernelCache cache(measures, std::min(budget, matrix_bytes));
    for (Index chain = next_chain++; chain < std::ssize(chains); chain = next_chain++) {
      cache.reset(settings[chains[chain].front()].kernel);
      std::optional<Solver> solver;
      double epsilon = undefined;
      for (const Index at : chains[chain]) {
        const Options& options = settings[at];
        if (std::exchange(epsilon, options.epsilon) != options.epsilon) solver.emplace(problem, epsilon, cache);
        solver->solve(options.cost, options.tolerance, context);
        keep(at, *solver);
      }
    }
  });
}

}  // namespace

Machines train(std::span<const Options> settings, const Matrix& features, const Rows& rows, const Context& context) {
  const Family family = settings[0].kernel.family;
  const std::vector<ClassPair> pairs = class_pairs(rows.class_count());
  const Index per_setting = machine_count(rows.class_count());
  Machines machines{Expansions::over(features, family), std::vector<double>(settings.size() * per_setting)};
  Expansions& expansions = machines.expansions;
  for (const Options& options : settings) {
    require_in_range(options.kernel, expansions.frame, expansions.points);
    expansions.functions.insert(expansions.functions.end(), per_setting, {.kernel = options.kernel});
  }

  for (Index machine = 0; machine < per_setting; ++machine) {
    const Problem problem = pairs.empty() ? regression_problem(rows) : pair_problem(rows, pairs[machine]);
    const std::vector<double>& targets = problem.targets;
    if (targets.empty()) continue;
    if (std::adjacent_find(targets.begin(), targets.end(), std::not_equal_to()) == targets.end()) {
      for (Index at = 0; at < std::ssize(settings); ++at) {
        expansions.functions[at * per_setting + machine].bias = problem.target_offset + targets[0];
      }
      continue;
    }
    const auto keep = [&](Index at, const Solver& solver) {
      expansions.functions[at * per_setting + machine] = solver.solution(settings[at].kernel);
      machines.squared_norms[at * per_setting + machine] = solver.squared_norm();
    };
    solve_all(settings, problem, {family, expansions.frame, expansions.points(problem.rows, Eigen::all)}, keep,
              context);
  }
  expansions.drop_unused_points();
  return machines;
}

}  // namespace foldwise::svm
