#include "training.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <tuple>
#include <utility>

#include "one_against_one.hpp"
#include "solver.hpp"
#include "sparse_solver.hpp"

namespace foldwise::svm {
namespace {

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

/// One call of `train`.
class Training {
 public:
  Training(std::span<const Options> settings, const Matrix& features, const Rows& rows, std::span<const Fold> folds,
           const Context& context)
      : settings_(settings), features_(features), rows_(rows), folds_(folds), context_(context) {}

  Machines on_dense_rows() && {
    const Family family = settings_[0].kernel.family;
    Expansions expansions = Expansions::over(features_, family);
    for (const Options& options : settings_) {
      require_in_range(options.kernel, expansions.frame, expansions.points);
      expansions.functions.insert(expansions.functions.end(), machine_count_, {.kernel = options.kernel});
    }
    const Operands operands = Operands::of(family, features_, expansions.frame, expansions.points);
    for (Index machine = 0; machine < machine_count_; ++machine) {
      const Problem problem = problem_of(machine);
      if (set_if_constant(problem, machine, expansions.functions)) continue;
      for_each_chain({family, expansions.frame, operands, problem.rows}, [&](const Indices& chain, KernelCache& cache) {
        solve<Solver>(chain, problem, machine, cache, [&](Index function, const Solver& solver) {
          expansions.functions[function] = solver.solution(expansions.functions[function].kernel);
        });
      });
    }
    expansions.drop_unused_points();
    const Index support_count = expansions.points.rows();
    return {{std::move(expansions)}, std::move(squared_norms_), support_count, std::move(held_out_)};
  }

  /// The machines of different pairs of classes are solved in parallel.
  Machines on_sparse_rows() && {
    std::vector<Hyperplane> planes(squared_norms_.size());
    std::vector<std::atomic<bool>> supports(rows_.count());
    context_.parallel_for(machine_count_, [&](Index machine) {
      const Problem problem = problem_of(machine);
      if (set_if_constant(problem, machine, planes)) return;
      solve<SparseSolver>(chains_.front(), problem, machine, features_,
                          [&](Index function, const SparseSolver& solver) {
                            planes[function] = solver.solution();
                            for (const Index row : solver.support()) supports[row] = true;
                          });
    });
    return {{Hyperplanes{std::move(planes)}},
            std::move(squared_norms_),
            std::count(supports.begin(), supports.end(), true),
            std::move(held_out_)};
  }

 private:
  [[nodiscard]] Problem problem_of(Index machine) const {
    return pairs_.empty() ? Problem::of_numbers(rows_) : Problem::of_pair(rows_, pairs_[machine]);
  }

  template <class Function>
  bool set_if_constant(const Problem& problem, Index machine, std::vector<Function>& functions) const {
    const std::optional<double> constant = problem.constant();
    for (Index at = 0; constant && at < std::ssize(settings_); ++at)
      functions[at * machine_count_ + machine].bias = *constant;
    return constant.has_value();
  }

  /// Calls body(chain, cache) for every chain, from any thread, with a cache of that chain's kernel.
  ///
  /// The memory budget is the smallest `cache` of the settings. It is spent first on one whole kernel matrix, then on
  /// the table of distances or inner products that all the kernels are computed from, and then on further kernel
  /// matrices, so that several kernels are solved in parallel.
  template <class Body>
  void for_each_chain(Measures measures, const Body& body) const {
    double budget = infinity;
    for (const Options& options : settings_) budget = std::min(budget, options.cache_bytes);
    const double matrix_bytes = measures.bytes_per_row() * static_cast<double>(measures.count());
    if (chains_.size() > 1 && budget >= 2 * matrix_bytes && !measures.are_cheap()) {
      measures.tabulate(context_);
      budget -= matrix_bytes;
    }
    const auto workers =
        static_cast<Index>(std::clamp(budget / matrix_bytes, 1.0, static_cast<double>(chains_.size())));

    std::atomic<Index> next_chain = 0;
    context_.parallel_for(workers, [&](Index /*worker*/) {
      KernelCache cache(measures, std::min(budget, matrix_bytes));
      for (Index chain = next_chain++; chain < std::ssize(chains_); chain = next_chain++) {
        cache.reset(settings_[chains_[chain].front()].kernel);
        body(chains_[chain], cache);
      }
    });
  }

  /// Solves one machine for the settings of a chain, and calls keep(function, solver) for each. Then it does so for
  /// every fold, on the same `kernel`, and notes the decision values of the fold's test rows.
  template <class SomeSolver, class KernelSource, class Keep>
  void solve(const Indices& chain, const Problem& problem, Index machine, KernelSource& kernel, const Keep& keep) {
    const auto along_chain = [&](const Problem& posed, const auto& use) {
      std::optional<SomeSolver> solver;
      double epsilon = undefined;
      for (const Index at : chain) {
        const Options& options = settings_[at];
        if (std::exchange(epsilon, options.epsilon) != options.epsilon) solver.emplace(posed, epsilon, kernel);
        solver->solve(options.cost, options.tolerance, context_);
        use(at * machine_count_ + machine, *solver);
      }
    };
    along_chain(problem, [&](Index function, const SomeSolver& solver) {
      squared_norms_[function] = solver.squared_norm();
      keep(function, solver);
    });
    for (const Fold& fold : folds_) {
      const Problem part = fold.applied_to(problem);
      // A machine that lacks one of its classes says nothing about the machine that has both.
      if (part.constant()) continue;
      along_chain(part, [&](Index function, const SomeSolver& solver) {
        const std::vector<double> decisions = solver.decisions();
        for (std::size_t row = 0; row < decisions.size(); ++row) {
          if (fold.is_tested[problem.rows[row]] != 0)
            held_out_[function].add(decisions[row], problem.targets[row] > 0, problem.weights[row]);
        }
      });
    }
  }

  std::span<const Options> settings_;
  const Matrix& features_;
  const Rows& rows_;
  std::span<const Fold> folds_;
  const Context& context_;
  std::vector<ClassPair> pairs_ = class_pairs(rows_.class_count());
  Index machine_count_ = machine_count(rows_.class_count());
  std::vector<Indices> chains_ = chains_by_kernel(settings_);
  std::vector<double> squared_norms_ = std::vector<double>(settings_.size() * machine_count_);
  std::vector<CalibrationSet> held_out_{squared_norms_.size()};
};

}  // namespace

Machines train(std::span<const Options> settings, const Matrix& features, const Rows& rows, std::span<const Fold> folds,
               const Context& context) {
  Training training(settings, features, rows, folds, context);
  if (!features.is_sparse()) return std::move(training).on_dense_rows();
  if (settings[0].kernel.family != Family::linear) throw Failure("only the linear kernel takes sparse rows");
  return std::move(training).on_sparse_rows();
}

}  // namespace foldwise::svm
