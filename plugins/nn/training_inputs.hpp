// The inputs of the training rows, in the form that makes the first layer cheap.
#pragma once

#include "../numerics/tiles.hpp"
#include "input_coding.hpp"

namespace foldwise::nn {

using numerics::MixedRows;

/// An input whose value is base + rise * height, for a height between 0 and 1. A flight is a run of stairs whose
/// heights, in every row, look like 1, 1, 0.3, 0, 0: ones, then at most one fraction, then zeros. The ramps of one
/// column form a flight, and a rare indicator is a flight of one stair.
struct Stair {
  Index input = 0;
  float base = 0;
  float rise = 1;
  bool begins_flight = true;
};

/// Stores a row as its dense inputs, a 1 for the bias, and a lookup for each stair after which the height drops. The
/// heights 1, 1, 0.3, 0, 0 become two lookups: 0.7 for the second stair and 0.3 for the third. The lookup for stair s
/// refers to row depth() + s of FirstLayer's table of prefix sums.
class TrainingInputs {
 public:
  /// The default budget for keeping the encoded rows.
  static constexpr double most_bytes = 128e6;

  /// Borrows `features` and `coding`. If the encoded rows fit into `budget` bytes, they are encoded once and kept.
  /// Otherwise each batch is encoded anew, to the same bits.
  TrainingInputs(const Matrix& features, const InputCoding& coding, double budget = most_bytes);

  [[nodiscard]] const Indices& dense_inputs() const { return dense_inputs_; }
  [[nodiscard]] const std::vector<Stair>& stairs() const { return stairs_; }
  [[nodiscard]] Index depth() const { return std::ssize(dense_inputs_) + 1; }

  void append(Index row, MixedRows& batch);

  /// Shuffled rows are scattered in memory, so the caller prefetches each row shortly before it appends it. It must be
  /// inlined, or GCC removes the call as having no effect.
  [[gnu::always_inline]] void prefetch(Index row) const {
    if (kept_.count() == 0) return prefetch_all(features_.row(row));
    prefetch_all(std::span(&kept_.dense(row, 0), kept_.dense.cols()));
    if (!kept_.lookups.empty()) prefetch_all(kept_.lookups_of(row));
  }

 private:
  template <class Value>
  [[gnu::always_inline]] static void prefetch_all(std::span<const Value> values) {
    for (std::size_t at = 0; at < values.size(); at += 64 / sizeof(Value)) __builtin_prefetch(&values[at], 0, 2);
    if (!values.empty()) __builtin_prefetch(&values.back(), 0, 2);
  }

  void add_indicators();
  void add_ramps();
  void encode(Index row, MixedRows& batch);

  Matrix features_;
  const InputCoding& coding_;
  Indices dense_inputs_;
  std::vector<Stair> stairs_;
  std::vector<float> inputs_;  ///< Of the row that is being encoded.
  MixedRows kept_;
};

}  // namespace foldwise::nn
