// The inputs of the training rows, in the form that makes the first layer cheap.
#pragma once

#include "../numerics/tiles.hpp"
#include "input_coding.hpp"

namespace foldwise::nn {

using numerics::MixedRows;

/// An input whose value is base + rise * height, for a height between 0 and 1. Stairs come in flights, and a row
/// climbs a flight in order: it has height 1 on the first stairs and 0 on the last, with at most one stair in between.
/// The ramps of one column are a flight, and a rare indicator is a flight of one stair.
struct Stair {
  Index input = 0;
  float base = 0;
  float rise = 1;
  bool begins_flight = true;
};

/// A row is stored as its dense inputs and a 1, and then a lookup for each stair where its height drops, which is at
/// most two for a flight. The lookup of stair s names row depth() + s of the right operand (see numerics::Lookup), and
/// its value is the drop to the next stair.
class TrainingInputs {
 public:
  /// Up to this size, all the rows are encoded once. Otherwise each batch is encoded anew, to the same bits.
  static constexpr double most_bytes = 128e6;

  /// It borrows both.
  TrainingInputs(const Matrix& features, const InputCoding& coding);

  [[nodiscard]] const Indices& dense_inputs() const { return dense_inputs_; }
  [[nodiscard]] const std::vector<Stair>& stairs() const { return stairs_; }
  [[nodiscard]] Index depth() const { return std::ssize(dense_inputs_) + 1; }

  void append(Index row, MixedRows& batch);

  /// Shuffled rows are scattered in memory, so the caller names each a little before it appends it. GCC drops
  /// a call of a function that only prefetches, unless it is inlined first.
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
