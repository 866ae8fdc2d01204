#include "training.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>

#include "one_against_one.hpp"
#include "solver.hpp"
#include "sparse_solver.hpp"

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

/// The value of a machine that has nothing to learn, since it has no rows or they all have the same target.
std::optional<double> constant_of(const Problem& problem) {
  const std::vector<double>& targets = problem.targets;
  if (std::adjacent_find(targets.begin(), targets.end(), std::not_equal_to()) != targets.end()) return std::nullopt;
  return targets.empty() ? 0 : problem.target_offset + targets[0];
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

Machines train_on_dense(std::span<const Options> settings, const Matrix& features, const Rows& rows,
                        const Context& context) {
  const Family family = settings[0].kernel.family;
  const std::vector<ClassPair> pairs = class_pairs(rows.class_count());
  const Index per_setting = machine_count(rows.class_count());
  Expansions expansions = Expansions::over(features, family);
  std::vector<double> squared_norms(settings.size() * per_setting);
  for (const Options& options : settings) {
    require_in_range(options.kernel, expansions.frame, expansions.points);
    expansions.functions.insert(expansions.functions.end(), per_setting, {.kernel = options.kernel});
  }

  for (Index machine = 0; machine < per_setting; ++machine) {
    const Problem problem = pairs.empty() ? regression_problem(rows) : pair_problem(rows, pairs[machine]);
    if (const std::optional<double> constant = constant_of(problem)) {
      for (Index at = 0; at < std::ssize(settings); ++at)
        expansions.functions[at * per_setting + machine].bias = *constant;
      continue;
    }
    const auto keep = [&](Index at, const Solver& solver) {
      expansions.functions[at * per_setting + machine] = solver.solution(settings[at].kernel);
      squared_norms[at * per_setting + machine] = solver.squared_norm();
    };
    solve_all(settings, problem, {family, expansions.frame, expansions.points(problem.rows, Eigen::all)}, keep,
              context);
  }
  expansions.drop_unused_points();
  const Index support_count = expansions.points.rows();
  return {{std::move(expansions)}, std::move(squared_norms), support_count};
}

/// The machines of different pairs of classes are solved in parallel.
Machines train_on_sparse(std::span<const Options> settings, const Matrix& features, const Rows& rows,
                         const Context& context) {
  const std::vector<ClassPair> pairs = class_pairs(rows.class_count());
  const Index per_setting = machine_count(rows.class_count());
  const Indices chain = chains_by_kernel(settings).front();
  std::vector<Hyperplane> planes(settings.size() * per_setting);
  std::vector<double> squared_norms(planes.size());
  std::vector<std::atomic<bool>> supports(rows.count());

  context.parallel_for(per_setting, [&](Index machine) {
    const Problem problem = pairs.empty() ? regression_problem(rows) : pair_problem(rows, pairs[machine]);
    if (const std::optional<double> constant = constant_of(problem)) {
      for (const Index at : chain) planes[at * per_setting + machine].bias = *constant;
      return;
    }
    std::optional<SparseSolver> solver;
    double epsilon = undefined;
    for (const Index at : chain) {
      const Options& options = settings[at];
      if (std::exchange(epsilon, options.epsilon) != options.epsilon) solver.emplace(problem, epsilon, features);
      solver->solve(options.cost, options.tolerance, context);
      planes[at * per_setting + machine] = solver->solution();
      squared_norms[at * per_setting + machine] = solver->squared_norm();
      for (const Index row : solver->support()) supports[row] = true;
    }
  });
  return {
      {Hyperplanes{std::move(planes)}}, std::move(squared_norms), std::count(supports.begin(), supports.end(), true)};
}

}  // namespace

Machines train(std::span<const Options> settings, const Matrix& features, const Rows& rows, const Context& context) {
  if (!features.is_sparse()) return train_on_dense(settings, features, rows, context);
  if (settings[0].kernel.family != Family::linear) throw Failure("only the linear kernel takes sparse rows");
  return train_on_sparse(settings, features, rows, context);
}

}  // namespace foldwise::svm
