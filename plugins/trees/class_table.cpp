#include "class_table.hpp"

#include <algorithm>
#include <utility>

namespace foldwise::trees {

ClassTable::ClassTable(const BinnedTable& table, std::span<const std::int32_t> labels, Index class_count)
    : table_(table),
      labels_(labels),
      slot_of_class_(class_count),
      line_of_bin_(std::max(table.most_bins(), Tally::most_members * byte_bins)),
      entry_room_(class_count > 2 ? labels.size() : 0) {}

void ClassTable::start_node(const NodeRows& node, std::span<const Index> classes,
                            std::span<const double> class_weights) {
  width_ = whole_vectors(std::ssize(classes));
  left_.resize(width_);
  shares_.assign(width_, 0);
  double total = 0;
  for (const Index label : classes) total += class_weights[label];
  for (std::int32_t slot = 0; slot < std::ssize(classes); ++slot) {
    slot_of_class_[classes[slot]] = slot;
    shares_[slot] = static_cast<float>(class_weights[classes[slot]] / total);
  }
  entries_ = std::span(entry_room_).first(node.rows.size());
  std::transform(node.rows.begin(), node.rows.end(), entries_.begin(), [&](Row row) {
    const auto weight = static_cast<std::int32_t>(node.derivatives[row].hessian * node.scale.hessian);
    return Entry{row, slot_of_class_[labels_[row]], std::max(weight, 1)};
  });
}

void ClassTable::fill(std::span<const Index> columns, std::span<const RunningSums> histograms) {
  Index size = 0;
  for (Index member = 0; member < std::ssize(histograms); ++member) {
    for (Index position = 0; position < histograms[member].size; ++position)
      line_of_bin_[member * byte_bins + histograms[member].bin(position)] = std::exchange(size, size + width_);
  }
  weights_.assign(size, 0);
  // Consecutive rows often update the same cell, and each must wait for the last. Interleaving columns hides that wait.
  Index member = 0;
  const auto byte_cells = [&](Index offset) { return table_.byte_cells(columns[member + offset]); };
  for (; member + 4 <= std::ssize(histograms); member += 4)
    add_entries(member, byte_cells(0), byte_cells(1), byte_cells(2), byte_cells(3));
  for (; member + 2 <= std::ssize(histograms); member += 2) add_entries(member, byte_cells(0), byte_cells(1));
  if (member < std::ssize(histograms))
    table_.with_cells(columns[member], [&](auto cells) { add_entries(member, cells); });
}

template <class... Cells>
void ClassTable::add_entries(Index first_member, Cells... columns) {
  const Index* const first_lines = &line_of_bin_[first_member * byte_bins];
  for (const Entry entry : entries_) {
    const Index* lines = first_lines;
    std::int32_t* const weights = weights_.data() + entry.slot;
    ((weights[lines[columns[entry.row]]] += entry.weight, lines += byte_bins), ...);
  }
}

void ClassTable::write_gains(const RunningSums& sums, Index first, float* gains) {
  const std::int32_t skipped = first > 0 ? sums.hessians[first - 1] : 0;
  const std::int32_t total = sums.total().hessian;
  std::fill(left_.begin(), left_.end(), 0);
  for (Index position = first; position < sums.size; ++position) {
    const std::int32_t* line = &weights_[lines_[sums.bin(position)]];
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
  std::fill(gains + sums.size, gains + whole_vectors(sums.size), 0);
}

}  // namespace foldwise::trees
