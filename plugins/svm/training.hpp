// Trains the machines of any number of settings on one training set, sharing what they can.
#pragma once

#include <atomic>

#include "one_against_one.hpp"
#include "solver.hpp"

namespace foldwise::svm {

/// A setting with nothing left to the data.
struct Options {
  Kernel kernel{};
  double cost = 1;
  double epsilon = 0;
  double tolerance = 0;  ///< In the units of the targets.
  double cache_bytes = 0;
};

struct Machines {
  Expansions expansions{};              ///< Setting after setting, one function for each pair of classes.
  std::vector<double> squared_norms{};  ///< |w|^2 of each.
};

inline Problem regression_problem(const Rows& rows) {
  Problem problem{.rows = first_indices(rows.count()), .is_regression = true, .target_offset = rows.targets[0]};
  for (const Index row : problem.rows) {
    problem.targets.push_back(rows.targets[row] - problem.target_offset);
    problem.weights.push_back(rows.weight(row));
  }
  return problem;
}

inline Problem pair_problem(const Rows& rows, ClassPair pair) {
  Problem problem;
  for (Index row = 0; row < rows.count(); ++row) {
    if (rows.label(row) != pair.first && rows.label(row) != pair.second) continue;
    problem.rows.push_back(row);
    problem.targets.push_back(rows.label(row) == pair.second ? 1 : -1);
    problem.weights.push_back(rows.weight(row));
  }
  return problem;
}

/// The positions of the settings that share each kernel, by epsilon and then by rising cost.
inline std::vector<Indices> chains_by_kernel(std::span<const Options> settings) {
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

/// Calls keep(setting, solver) with each setting solved, from any thread.
///
/// The smallest `cache` of the settings pays first for one whole kernel matrix, then for the table that all kernels are
/// made from, then for further kernels to be solved at the same time.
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

/// The settings' kernels are of one family. Where the rows leave nothing to tell apart, a machine is a constant.
inline Machines train(std::span<const Options> settings, const Matrix& features, const Rows& rows,
                      const Context& context) {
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
