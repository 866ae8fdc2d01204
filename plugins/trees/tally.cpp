#include "tally.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace foldwise::trees {
namespace {

using Cell = Tally::Cell;

/// Whether a node has so many rows that reading all the bins is quicker than tracking which ones are occupied.
bool fills_most_bins(Index rows, Index bins) { return bins <= rows + 8; }

/// How far ahead the cells of scattered rows are fetched.
constexpr std::size_t rows_ahead = 32;

/// Whether sorted rows span more than the L2 cache holds, and lie too far apart for the hardware prefetcher.
bool is_scattered(std::span<const Row> rows) {
  return !rows.empty() && rows.back() - rows.front() > std::max<std::size_t>(65'536, 2 * rows.size());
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

/// The loop in which a fit to a large table spends most of its time. When `marking`, it also sets the bit of each bin.
template <Index width, bool marking>
void add_rows(const ByteCells* members, const NodeRows& node, Tally::Line* lines, Tally::Marks* marks) {
  std::array<ByteCells, width> columns;
  std::copy_n(members, width, columns.begin());
  const Quantizer quantize(node);
  const auto add_row = [&](Row row) {
    const Cell addend = quantize(row);
#pragma GCC unroll 8
    for (Index member = 0; member < width; ++member) {
      const std::size_t bin = columns[member][row];
      lines[member][bin] += addend;
      if constexpr (marking) marks[member][bin / 64] |= std::uint64_t{1} << bin % 64;
    }
  };
  const std::span<const Row> rows = node.rows;
  std::size_t next = 0;
  if (!marking && is_scattered(rows)) {
    for (; next + rows_ahead < rows.size(); ++next) {
      const Row coming = rows[next + rows_ahead];
      __builtin_prefetch(node.derivatives + coming);
      __builtin_prefetch(columns.front().first + coming * ByteCells::stride);
      __builtin_prefetch(columns.back().first + coming * ByteCells::stride);
      add_row(rows[next]);
    }
  }
  for (const Row row : rows.subspan(next)) add_row(row);
}

template <bool marking>
void add_pass(std::span<const ByteCells> members, const NodeRows& node, Tally::Line* lines, Tally::Marks* marks) {
  static constexpr std::array loops{&add_rows<1, marking>, &add_rows<2, marking>, &add_rows<3, marking>,
                                    &add_rows<4, marking>, &add_rows<5, marking>, &add_rows<6, marking>,
                                    &add_rows<7, marking>, &add_rows<8, marking>};
  static_assert(loops.size() == Tally::most_members);
  loops[members.size() - 1](members.data(), node, lines, marks);
}

Sums take(Cell& cell) {
  const Sums sums{cell[0], cell[1], cell[2]};
  cell = Cell{};
  return sums;
}

RunningSums take_listed(Cell* cells, std::span<const Bin> bins, RunningSumsBuffer& buffer) {
  return buffer.build([&](const auto& append) {
    append(gap_bin, take(cells[gap_bin]));
    for (const Bin bin : bins) append(bin, take(cells[bin]));
  });
}

/// Accumulates four cells at a time, and transposes them into four gradients, four hessians and four counts.
void take_running_sums(Cell* cells, RunningSums sums) {
  const auto store = [](std::int32_t* values, Cell four) { std::memcpy(values, &four, sizeof four); };
  Cell total{};
  for (Index bin = 0; bin < sums.size; bin += Tally::bins_taken_together) {
    const Cell first = total + cells[bin];
    const Cell second = first + cells[bin + 1];
    const Cell third = second + cells[bin + 2];
    total = third + cells[bin + 3];
    std::memset(cells + bin, 0, Tally::bins_taken_together * sizeof(Cell));
    const Cell early = __builtin_shufflevector(first, second, 0, 4, 1, 5);
    const Cell late = __builtin_shufflevector(third, total, 0, 4, 1, 5);
    store(sums.gradients + bin, __builtin_shufflevector(early, late, 0, 1, 4, 5));
    store(sums.hessians + bin, __builtin_shufflevector(early, late, 2, 3, 6, 7));
    store(sums.counts + bin, __builtin_shufflevector(__builtin_shufflevector(first, second, 2, 6, 3, 7),
                                                     __builtin_shufflevector(third, total, 2, 6, 3, 7), 0, 1, 4, 5));
  }
}

}  // namespace

Tally::Tally(const BinnedTable& table)
    : table_(table),
      lines_(most_members),
      wide_line_(whole_vectors(table.most_bins())),
      buffers_(most_members, RunningSumsBuffer(byte_bins)) {
  buffers_[0] = RunningSumsBuffer(table.most_bins());
}

void Tally::add(std::span<const ByteCells> members, const NodeRows& node) {
  add_pass<false>(members, node, lines_.data(), nullptr);
}

void Tally::add_wide(Index column, const NodeRows& node) {
  const Quantizer quantize(node);
  touched_.clear();
  table_.with_cells(column, [&](auto bins) {
    for (const Row row : node.rows) {
      Cell& cell = wide_line_[bins[row]];
      if (cell[2] == 0 && bins[row] != gap_bin) touched_.push_back(bins[row]);
      cell += quantize(row);
    }
  });
}

void Tally::take_all(Index member, const RunningSums& sums) { take_running_sums(lines_[member].data(), sums); }

void Tally::take_wide(const RunningSums& sums) { take_running_sums(wide_line_.data(), sums); }

void Tally::take_digit(Index member, const Bundle::Digit& digit, Index combinations, const RunningSums& sums) {
  Cell* const rest = lines_[member].data();
  Cell* const margin = &margin_[digit.first_bin];
  const Index base = digit.base;
  margin[0] = std::accumulate(rest, rest + combinations, Cell{});
  for (Index value = 1; value < base; ++value) {
    Cell sum{};
    for (Index other = 0; other < combinations; ++other) {
      const Cell cell = std::exchange(rest[value * combinations + other], Cell{});
      sum += cell;
      rest[other] += cell;
    }
    margin[value] = sum;
  }
  if (combinations == 1) rest[0] = Cell{};
  if (sums.size == 0) std::fill_n(margin, base, Cell{});
  take_running_sums(margin_.data(), sums);
}

std::span<const RunningSums> Tally::sum_first(std::span<const Index> columns, const NodeRows& node) {
  const Index rows = std::ssize(node.rows);
  const Index most = next_pass(std::ssize(columns));
  std::array<ByteCells, most_members> cells;
  Index count = 0;
  Index most_bins = 0;
  for (; count < most && table_.bins(columns[count]).fits_bytes(); ++count) {
    cells[count] = table_.byte_cells(columns[count]);
    most_bins = std::max(most_bins, table_.bins(columns[count]).count);
  }
  if (count == 0) {
    add_wide(columns[0], node);
    histograms_[0] = take_listed(wide_line_.data(), touched_, buffers_[0]);
    return std::span(histograms_).first(1);
  }
  const auto members = std::span(cells).first(count);
  if (fills_most_bins(rows, most_bins)) {
    add(members, node);
  } else {
    add_pass<true>(members, node, lines_.data(), marks_.data());
  }
  for (Index member = 0; member < count; ++member) take_histogram(member, table_.bins(columns[member]).count, rows);
  return std::span(histograms_).first(count);
}

void Tally::take_histogram(Index member, Index bin_count, Index row_count) {
  if (fills_most_bins(row_count, bin_count)) {
    histograms_[member] = buffers_[member].room_for_all(bin_count);
    take_all(member, histograms_[member]);
  } else {
    histograms_[member] = take_listed(lines_[member].data(), marked_bins(member, bin_count), buffers_[member]);
  }
  marks_[member] = {};
}

/// Lists the marked bins, except for the gap bin. Each word writes entries four at a time, even if it has fewer bits
/// set, and the next word overwrites the excess. So the branches of a small node are predictable.
std::span<const Bin> Tally::marked_bins(Index member, Index bin_count) {
  marks_[member][0] &= ~std::uint64_t{1};
  constexpr std::uint64_t last_bit = std::uint64_t{1} << 63U;  // Spares countr_zero its test for 0.
  Bin* end = marked_.data();
  const std::uint64_t* words = marks_[member].data();
  for (Index first = 0; first < bin_count; first += 64) {
    std::uint64_t word = *words++;
    Bin* next = std::exchange(end, end + std::popcount(word));
    do {
      for (int written = 0; written < 4; ++written, word &= word - 1)
        *next++ = first + std::countr_zero(word | last_bit);
    } while (word != 0);
  }
  return {marked_.data(), end};
}

}  // namespace foldwise::trees
