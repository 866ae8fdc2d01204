// tree_footprint memory|latency ROWS COLUMNS: measures what a whole run of the command would hide.
//
// `memory` prints by how many bytes a cell a fit of boost raises the peak of the process. `latency` prints the
// microseconds that one call takes, through the C contract, to predict one new row from 1,000 trees.
#include <sys/resource.h>

#include <chrono>
#include <cmath>
#include <foldwise/random.hpp>
#include <iostream>

#include "support/components.hpp"

namespace foldwise::testing {
namespace {

Sample curved_sample(Index rows, Index columns, std::uint64_t seed) {
  Random random(seed);
  Sample sample{std::vector<double>(rows * columns), std::vector<double>(rows)};
  for (double& cell : sample.features) cell = random.uniform();
  for (Index row = 0; row < rows; ++row) {
    const auto cells = sample.matrix().row(row);
    sample.targets[row] = std::sin(6 * cells[0]) + 4 * cells[1] * cells[2] + random.normal();
  }
  return sample;
}

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

double bytes_per_cell(const Sample& sample) {
  const ModelHandle boost = model("boost:trees=10");
  const TrainingSet training = sample.training();
  const double before = peak_bytes();
  std::ignore = boost.fit(training, Call(services()));
  return (peak_bytes() - before) / static_cast<double>(sample.features.size());
}

double microseconds_per_row(const Sample& sample) {
  const Call call(services());
  const auto fitted = model("boost:trees=1000:leaves=31:rate=0.05").fit(sample.training(), call);
  const Sample queries = curved_sample(20'000, sample.matrix().columns, 2);
  const Matrix rows = queries.matrix();
  PredictionStore prediction = PredictionStore::with_room(1, 0, {});
  const auto start = std::chrono::steady_clock::now();
  for (Index row = 0; row < rows.rows; ++row) fitted->predict(rows.slice(row, 1), prediction.buffers(), call);
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / rows.rows;
}

}  // namespace
}  // namespace foldwise::testing

int main(int count, char** arguments) {
  using namespace foldwise::testing;
  if (count != 4) return 2;
  const Sample sample = curved_sample(std::stol(arguments[2]), std::stol(arguments[3]), 1);
  std::cout << (std::string_view(arguments[1]) == "memory" ? bytes_per_cell(sample) : microseconds_per_row(sample))
            << '\n';
}
