// hot_loops: times the hot loops of the five workloads on one core, each beside the most that this core can do.
//
// A loop that computes is set beside fused multiply-adds on registers alone. A loop that waits for memory is set beside
// a plain read of as many bytes. Each line has a name, a unit, the loop's rate and that peak, with tabs between them.
#include <chrono>
#include <foldwise/random.hpp>
#include <iostream>

#include "knn/neighbourhoods.hpp"
#include "linear/core/scatter.hpp"
#include "linear/logistic/hessian.hpp"
#include "nn/training.hpp"
#include "support/components.hpp"
#include "svm/solver.hpp"
#include "system/threads.hpp"

namespace foldwise::testing {
namespace {

using numerics::Floats;
using numerics::lanes;

/// Standard normal features, and a target that follows the first with as much noise.
Sample draw(Index rows, Index columns, Index class_count, std::uint64_t seed) {
  Random random(seed);
  Sample sample{std::vector<double>(rows * columns), {}, class_count};
  for (double& cell : sample.features) cell = random.normal();
  for (Index row = 0; row < rows; ++row) {
    const double value = sample.features[row * columns] + random.normal();
    sample.targets.push_back(class_count == 0 ? value : static_cast<double>(value > 0));
  }
  return sample;
}

/// The shortest time of the runs that fit in half a second.
double best_seconds(const std::function<void()>& work) {
  using Clock = std::chrono::steady_clock;
  double best = infinity;
  for (const auto end = Clock::now() + std::chrono::milliseconds(500); Clock::now() < end;) {
    const auto start = Clock::now();
    work();
    best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}

volatile float kept = 0;  // Keeps the compiler from dropping the work.

/// Operations a second in single precision, of which a fused multiply-add is two.
double peak_arithmetic() {
  constexpr Index steps = 1'000'000;
  constexpr Index chains = 12;
  return 2.0 * steps * chains * lanes / best_seconds([] {
           std::array<Floats, chains> sums;
           for (Floats& sum : sums) sum = Floats(kept);
           for (Index step = 0; step < steps; ++step) {
             for (Floats& sum : sums) sum = xsimd::fma(sum, Floats(0.5F), Floats(1.0F));
           }
           for (const Floats& sum : sums) kept = numerics::largest(sum);
         });
}

/// Bytes a second when an array of this size is read again and again, in eight streams.
double peak_bandwidth(double bytes) {
  constexpr Index streams = 8;
  const Index length = numerics::padded(static_cast<Index>(bytes / sizeof(float) / streams)) | numerics::panel_width;
  const numerics::LargeArray array(streams * length);
  std::fill_n(array.data(), array.size(), 1.0F);
  return bytes / best_seconds([&] {
           Floats total(0.0F);
           for (Index at = 0; at < length; at += lanes) {
             Floats sum(0.0F);
             for (Index stream = 0; stream < streams; ++stream)
               sum += numerics::load(array.data() + stream * length + at);
             total += sum;
           }
           kept = numerics::largest(total);
         });
}

void report(const char* name, const char* unit, double rate, double peak) {
  std::cout << name << '\t' << unit << '\t' << rate / 1e9 << '\t' << peak / 1e9 << '\n';
}

/// An operation in double precision takes the time of two in single.
void computing(const char* name, double operations, const std::function<void()>& work, bool is_double = false) {
  report(name, "GFLOP/s", operations / best_seconds(work), peak_arithmetic() / (is_double ? 2 : 1));
}

void reading(const char* name, double bytes, double distinct_bytes, const std::function<void()>& work) {
  report(name, "GB/s", bytes / best_seconds(work), peak_bandwidth(distinct_bytes));
}

void linear_loops(const Context& context) {
  const Sample numbers = draw(100'000, 100, 0, 1);
  const linear::Design design(numbers.training());
  computing(
      "ridge: the Gram matrix", 1e5 * 102 * 103, [&] { linear::gram_matrix(design, design.all(), context); }, true);

  const Sample classes = draw(45'000, 50, 2, 1);
  const linear::Design labelled(classes.training());
  const linear::RoundedRows rounded = linear::RoundedRows::of(labelled, context).value();
  linear::Likelihood likelihood(labelled, context);
  likelihood.read_from(rounded);
  const double bytes = 45e3 * (51 * sizeof(float) + 3 * sizeof(double));
  reading("logistic: the loss and its gradient", bytes, bytes, [&] { likelihood.evaluate(likelihood.start()); });
  computing("logistic: the Hessian", 45e3 * 51 * 52,
            [&] { linear::hessian(likelihood, linear::Precision::single, context); });
}

void knn_loop(const Context& context) {
  const Sample training = draw(18'000, 20, 0, 1);
  const Sample queries = draw(48, 20, 0, 2);
  const auto search = knn::make_search(training.matrix(), 49, context);
  computing("knn: a whole search", 2 * 18e3 * 48 * 20,
            [&] { std::ignore = search->nearest(queries.matrix(), 49, context); });
}

/// A working set of every variable of a hard problem, as the solver has late in a fit.
void smo_loop(const Sample& sample, std::span<const float* const> rows) {
  const svm::Problem problem = svm::Problem::of_pair(sample.rows(), {0, 1});
  const Indices members = first_indices(std::ssize(rows));
  std::vector<svm::Variable> variables(members.size());
  for (const Index member : members) problem.set_bounds(variables[member], member, 100);
  const auto run = [&, smo = std::make_shared<svm::Smo>()] {
    smo->start({members, rows, 0, {1, -1}}, variables, problem.targets);
    return static_cast<double>(smo->run(0.01));
  };
  const double row_bytes = sizeof(float) * static_cast<double>(rows.size());
  reading("svm: the steps within a large working set", 2 * row_bytes * run(), row_bytes * std::ssize(rows), run);
}

void svm_loops(const Context& context) {
  constexpr Index count = 4'000;
  const Sample sample = draw(count, 20, 2, 1);
  const Indices all = first_indices(count);
  const svm::Expansions points = svm::Expansions::over(sample.matrix(), svm::Family::rbf);
  const svm::Measures measures(svm::Family::rbf, points.frame,
                               svm::Operands::of(svm::Family::rbf, sample.matrix(), points.frame, points.points), all);
  svm::KernelCache cache(measures, infinity);
  std::vector<const float*> rows;
  // A subtraction takes the place of a fused multiply-add, so a column counts as four operations.
  computing("svm: the kernel matrix", 4.0 * count * count * 20, [&] {
    cache.reset({.gamma = 0.03});
    rows = cache.rows(all, context);
  });

  std::vector<svm::Change> changes;
  changes.reserve(count);
  for (const float* row : rows) changes.push_back({1, row});
  Random(1).shuffle(changes);
  std::vector<double> residuals(count);
  const double bytes = sizeof(float) * count * count;
  reading("svm: the update of the residuals", bytes, bytes, [&] { svm::subtract_changes<float>(changes, residuals); });
  smo_loop(sample.subset(first_indices(1'792)), std::span(rows).first(1'792));
}

void nn_loop(const Context& context) {
  const Sample sample = draw(16'000, 50, 2, 1);
  const nn::Options options{.hidden = {64}, .lambda = 1, .rate = 0.01, .epochs = 20, .batch = 128};
  computing("network: a whole fit", 16e3 * 20 * (4 * 51 * 64 + 6 * 64),
            [&] { nn::train(options, sample.training(), context); });
}

}  // namespace
}  // namespace foldwise::testing

int main() {
  using namespace foldwise::testing;
  foldwise::with_threads(1, [] {
    const foldwise::Call call(services());
    for (const auto loops : {linear_loops, knn_loop, svm_loops, nn_loop}) loops(call);
  });
}
