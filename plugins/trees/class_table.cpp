#include "class_table.hpp"

#include <algorithm>

namespace foldwise::trees {

ClassTable::ClassTable(const BinnedTable& table, const Rows& rows)
    : table_(table), rows_(rows), slot_of_class_(rows.class_count()), line_of_bin_(table.most_bins()) {}

void ClassTable::start_node(const NodeRows& node, std::span<const Index> classes) {
  for (std::int32_t slot = 0; slot < std::ssize(classes); ++slot) slot_of_class_[classes[slot]] = slot;
  width_ = whole_vectors(std::ssize(classes));
  left_.assign(width_, 0);
  entries_.resize(node.rows.size());
  std::int32_t total = 0;
  for (std::size_t at = 0; at < node.rows.size(); ++at) {
    const Row row = node.rows[at];
    const auto weight = std::max(static_cast<std::int32_t>(node.derivatives[row].hessian * node.scale.hessian), 1);
    entries_[at] = {row, slot_of_class_[rows_.label(row)], weight};
    left_[entries_[at].slot] += weight;
    total += weight;
  }
  shares_.resize(width_);
  for (Index slot = 0; slot < width_; ++slot) shares_[slot] = static_cast<float>(left_[slot]) / total;
}

void ClassTable::fill(Index column, const RunningSums& occupied) {
  for (Index position = 0; position < occupied.size; ++position)
    line_of_bin_[occupied.bin(position)] = position * width_;
  weights_.assign(occupied.size * width_, 0);
  table_.with_cells(column, [&](auto bins) {
    for (const Entry& entry : entries_) weights_[line_of_bin_[bins[entry.row]] + entry.slot] += entry.weight;
  });
}

void ClassTable::write_gains(const RunningSums& sums, Index first, float* gains) {
  const std::int32_t skipped = first > 0 ? sums.hessians[first - 1] : 0;
  const std::int32_t total = sums.total().hessian;
  std::fill(left_.begin(), left_.end(), 0);
  for (Index position = first; position < sums.size; ++position) {
    const std::int32_t* line = &weights_[line_of_bin_[sums.bin(position)]];
    const std::int32_t left_weight = sums.hessians[position] - skipped;
    const auto left = static_cast<float>(left_weight);
    Floats squares(0);
    for (Index slot = 0; slot < width_; slot += lanes) {
      const Integers weights = load(&left_[slot]) + load(line + slot);
      weights.store_unaligned(&left_[slot]);
      const Floats excess = xsimd::to_float(weights) - load(&shares_[slot]) * left;
      squares += excess * excess;
    }
    gains[position] = xsimd::hadd(squares) * total / std::max(left * static_cast<float>(total - left_weight), 1.0F);
  }
}

}  // namespace foldwise::trees
