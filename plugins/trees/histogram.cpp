#include "histogram.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace foldwise::trees {
namespace {

using Cell = Tally::Cell;

/// The cells from one column's first bin to the next column's. Were it 256, the same bin of all the columns would lie
/// 4,096 bytes apart, and the processor would take a store to one of them for a store to the others.
constexpr Index column_stride = byte_bins + 20;
/// Above this many rows for each bin, few bins are empty and marking them is not worth its time.
constexpr Index marked_rows_per_bin = 2;

/// The largest power of two that keeps `sum` below 2^30. Multiplying by a power of two is exact.
float factor_for(double sum) {
  constexpr int bias = 1023;
  const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(sum) >> 52U) - bias;
  return std::bit_cast<float>(static_cast<std::uint32_t>(std::clamp(29 - exponent, -126, 126) + 127) << 23U);
}

/// Turns a row's derivatives into what it adds to a cell.
class Quantizer {
 public:
  explicit Quantizer(const NodeRows& node)
      : derivatives_(node.derivatives), factors_{node.scale.gradient, node.scale.hessian, 0, 0} {}

  Cell operator()(Row row) const {
    using Halves = std::uint64_t __attribute__((vector_size(16)));
    constexpr Cell least = {std::numeric_limits<std::int32_t>::min(), 1, 1, 0};
    const auto derivative = std::bit_cast<Quad>(Halves{std::bit_cast<std::uint64_t>(derivatives_[row]), 0});
    const Cell cell = __builtin_convertvector(derivative * factors_, Cell);
    return cell > least ? cell : least;
  }

 private:
  using Quad = float __attribute__((vector_size(16)));

  const Derivative* derivatives_;
  Quad factors_;
};

/// The loop in which a fit to a large table spends most of its time. With `marks`, it also sets the bit of each bin.
template <Index width, bool marking>
void add_rows(const ByteCells* group, const NodeRows& node, Cell* cells, Tally::Marks* marks) {
  std::array<ByteCells, width> columns;
  std::copy_n(group, width, columns.begin());
  const Quantizer quantize(node);
  for (const Row row : node.rows) {
    const Cell addend = quantize(row);
#pragma GCC unroll 8
    for (Index member = 0; member < width; ++member) {
      const std::size_t bin = columns[member][row];
      cells[member * column_stride + bin] += addend;
      if constexpr (marking) marks[member][bin / 64] |= std::uint64_t{1} << bin % 64;
    }
  }
}

template <bool marking>
void add_group(const BinnedTable& table, std::span<const Index> group, const NodeRows& node, Cell* cells,
               Tally::Marks* marks) {
  static constexpr auto loops = []<Index... less_one>(std::integer_sequence<Index, less_one...>) {
    return std::array{&add_rows<less_one + 1, marking>...};
  }
  (std::make_integer_sequence<Index, Tally::most_columns>());
  std::array<ByteCells, Tally::most_columns> columns;
  std::transform(group.begin(), group.end(), columns.begin(), [&](Index column) { return table.byte_cells(column); });
  loops[group.size() - 1](columns.data(), node, cells, marks);
}

Sums take(Cell& cell) {
  const Sums sums{cell[0], cell[1], cell[2]};
  cell = Cell{};
  return sums;
}

}  // namespace

Scale Scale::for_sums(double gradients, double hessians) { return {factor_for(gradients), factor_for(hessians)}; }

Scale Scale::of(std::span<const Derivative> derivatives) {
  // Single precision is enough within a block, since the sums may be twice too small before an integer overflows.
  constexpr Index block = 4096;
  constexpr Index together = 16;
  double gradients = 0;
  double hessians = 0;
  const Index whole = std::ssize(derivatives) / together * together;
  for (Index first = 0; first < whole; first += block) {
    std::array<Derivative, together> sums{};
    for (Index row = first; row < std::min(whole, first + block); row += together) {
      for (Index lane = 0; lane < together; ++lane) {
        sums[lane].gradient += std::abs(derivatives[row + lane].gradient);
        sums[lane].hessian += std::abs(derivatives[row + lane].hessian);
      }
    }
    for (const Derivative& sum : sums) {
      gradients += sum.gradient;
      hessians += sum.hessian;
    }
  }
  for (const Derivative& rest : derivatives.subspan(whole)) {
    gradients += std::abs(rest.gradient);
    hessians += rest.hessian;
  }
  return for_sums(gradients, hessians);
}

void RunningSums::subtract(const RunningSums& part) const {
  for (Index at = 0; at < size; at += lanes) {
    (load(gradients + at) - load(part.gradients + at)).store_unaligned(gradients + at);
    (load(hessians + at) - load(part.hessians + at)).store_unaligned(hessians + at);
    (load(counts + at) - load(part.counts + at)).store_unaligned(counts + at);
  }
}

RunningSumsBuffer::RunningSumsBuffer(Index most_bins)
    : bins_(most_bins + lanes), room_(RunningSums::room_for(most_bins + lanes)) {}

Tally::Tally(const BinnedTable& table)
    : table_(table),
      cells_(std::max(most_columns * column_stride, whole_vectors(table.most_bins()))),
      occupied_(table.most_bins()) {}

std::span<const Index> Tally::next_group(std::span<const Index> columns) const {
  // Nine columns are summed as five and four, since a pass over one column waits for each of its own stores.
  const Index passes = (std::ssize(columns) + most_columns - 1) / most_columns;
  const auto even = columns.first((std::ssize(columns) + passes - 1) / passes);
  if (table_.most_bins() <= byte_bins) return even;
  const auto wide =
      std::find_if(even.begin(), even.end(), [&](Index column) { return !table_.bins(column).fits_bytes(); });
  return even.first(std::max<Index>(wide - even.begin(), 1));
}

void Tally::add(std::span<const Index> group, const NodeRows& node) {
  if (!table_.bins(group[0]).fits_bytes()) return add_wide(group[0], node);
  add_group<false>(table_, group, node, cells_.data(), nullptr);
}

void Tally::add_and_mark(std::span<const Index> group, const NodeRows& node) {
  if (!table_.bins(group[0]).fits_bytes()) return add_wide(group[0], node);
  Index bins = 0;
  for (const Index column : group) bins += table_.bins(column).count;
  if (std::ssize(node.rows) * std::ssize(group) <= marked_rows_per_bin * bins)
    return add_group<true>(table_, group, node, cells_.data(), marks_.data());
  add(group, node);
  for (Index member = 0; member < std::ssize(group); ++member) {
    const Cell* cells = &cells_[member * column_stride];
    const Index count = table_.bins(group[member]).count;
    for (Index first = 0; first < count; first += 64) {
      std::uint64_t word = 0;
      for (Index bin = std::min(count, first + 64) - 1; bin >= first; --bin)
        word = 2 * word + (cells[bin][2] != 0 ? 1 : 0);
      marks_[member][first / 64] = word;
    }
  }
}

void Tally::add_wide(Index column, const NodeRows& node) {
  const Quantizer quantize(node);
  touched_.clear();
  table_.with_cells(column, [&](auto bins) {
    for (const Row row : node.rows) {
      Cell& cell = cells_[bins[row]];
      if (cell[2] == 0 && bins[row] != gap_bin) touched_.push_back(bins[row]);
      cell += quantize(row);
    }
  });
}

void Tally::take_all(Index member, const RunningSums& sums) {
  Cell* const cells = &cells_[member * column_stride];
  const RunningSums out = sums;
  Sums total;
  for (Index first = 0; first < out.size; first += lanes) {
    for (Index bin = first; bin < first + lanes; ++bin) {
      const Sums more = take(cells[bin]);
      out.gradients[bin] = total.gradient += more.gradient;
      out.hessians[bin] = total.hessian += more.hessian;
      out.counts[bin] = total.count += more.count;
    }
  }
}

RunningSums Tally::take_occupied(Index member, Index column) {
  Cell* const cells = &cells_[member * column_stride];
  const ColumnBins& bins = table_.bins(column);
  return occupied_.build([&](const auto& append) {
    append(gap_bin, take(cells[gap_bin]));
    if (!bins.fits_bytes()) {
      for (const Bin bin : touched_) append(bin, take(cells[bin]));
      return;
    }
    marks_[member][0] &= ~std::uint64_t{1};
    for (Bin first = 0; first < bins.count; first += 64) {
      for (std::uint64_t word = std::exchange(marks_[member][first / 64], 0); word != 0; word &= word - 1) {
        const Bin bin = first + std::countr_zero(word);
        append(bin, take(cells[bin]));
      }
    }
  });
}

}  // namespace foldwise::trees
