#include "training_inputs.hpp"

#include <algorithm>

#include "../numerics/indicators.hpp"

namespace foldwise::nn {

TrainingInputs::TrainingInputs(const Matrix& features, const InputCoding& coding, double budget)
    : features_(features), coding_(coding), inputs_(coding.input_count()) {
  add_indicators();
  add_ramps();
  MixedRows first{numerics::FloatMatrix(1, depth())};
  encode(0, first);
  const double row_bytes =
      sizeof(float) * numerics::padded(depth()) + sizeof(numerics::Lookup) * (first.lookups.size() + 1);
  if (row_bytes * static_cast<double>(features.rows) > budget) return;
  kept_.dense.setZero(features.rows, numerics::padded(depth()));
  kept_.lookups.reserve(first.lookups.size() * features.rows);
  for (Index row = 0; row < features.rows; ++row) encode(row, kept_);
}

void TrainingInputs::append(Index row, MixedRows& batch) {
  kept_.count() > 0 ? batch.append(kept_, row) : encode(row, batch);
}

void TrainingInputs::add_indicators() {
  const numerics::ColumnGroups columns = numerics::ColumnGroups::of(features_);
  std::vector<float> at_zero(inputs_.size());
  coding_.encode(std::vector(features_.columns, 0.0), at_zero.data());
  coding_.encode(std::vector(features_.columns, 1.0), inputs_.data());
  dense_inputs_ = columns.dense;
  for (const Index column : columns.rare)
    stairs_.push_back({column, at_zero[column], inputs_[column] - at_zero[column]});
}

void TrainingInputs::add_ramps() {
  constexpr Index shortest_flight = 6;  // Two lookups cost about as much as six dense inputs.
  const std::vector<Ramp>& ramps = coding_.ramps;
  for (Index first = 0, end = 0; first < std::ssize(ramps); first = end) {
    while (end < std::ssize(ramps) && ramps[end].column == ramps[first].column) ++end;
    for (Index ramp = first; ramp < end; ++ramp) {
      if (end - first < shortest_flight) {
        dense_inputs_.push_back(features_.columns + ramp);
      } else {
        stairs_.push_back({features_.columns + ramp, -0.5F, 1, ramp == first});
      }
    }
  }
}

void TrainingInputs::encode(Index row, MixedRows& batch) {
  const std::span<const double> features = features_.row(row);
  coding_.encode(features, inputs_.data());
  float* dense = &batch.dense(batch.count(), 0);
  for (const Index input : dense_inputs_) *dense++ = inputs_[input];
  *dense = 1;
  float next_height = 0;
  for (Index place = std::ssize(stairs_) - 1; place >= 0; --place) {
    const Stair& stair = stairs_[place];
    const bool is_ramp = stair.input >= features_.columns;
    const float height = is_ramp ? inputs_[stair.input] - stair.base : static_cast<float>(features[stair.input]);
    if (height != next_height) batch.add_lookup(depth() + place, height - next_height);
    next_height = stair.begins_flight ? 0 : height;
  }
  batch.end_row();
}

}  // namespace foldwise::nn
