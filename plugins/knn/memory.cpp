#include "memory.hpp"

#include <cmath>
#include <foldwise/random.hpp>

#include "../numerics/state.hpp"

namespace foldwise::knn {

Memory Memory::of(const TrainingSet& training) {
  Indices order = first_indices(training.rows.count());
  Random(order.size()).shuffle(order);
  return {std::vector<const char*>(training.rows.class_count()), gather(training.rows.targets, order),
          gather(training.rows.weights, order), as_eigen(training.features)(order, Eigen::all)};
}

void Memory::save(ByteWriter& state) const {
  state.write(targets);
  state.write(weights);
  numerics::write_entries(state, features);
}

Memory Memory::read(ByteReader& state, const SavedState& saved) {
  Memory memory{std::vector<const char*>(saved.class_count), state.read_vector<double>(), state.read_vector<double>()};
  const Index rows = std::ssize(memory.targets);
  ByteReader::require(memory.weights.empty() || std::ssize(memory.weights) == rows);
  for (const double weight : memory.weights) ByteReader::require(weight > 0 && weight < infinity);
  for (const double target : memory.targets) {
    ByteReader::require(saved.class_count == 0 ? std::isfinite(target) : target >= 0 && target < saved.class_count);
  }
  memory.features = numerics::read_entries<RowMajorMatrix>(state, rows, saved.column_count);
  return memory;
}

}  // namespace foldwise::knn
