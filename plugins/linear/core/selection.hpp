// Walks over rows in blocks and in parallel. The cuts depend on the data's size alone, so that the number of threads
// changes no bit of a result.
#pragma once

#include <algorithm>
#include <foldwise/context.hpp>
#include <type_traits>

namespace foldwise::linear {

/// Some rows of a matrix: first, first + 1, ... or, if there is a list, list[first], list[first + 1], ...
struct Selection {
  Index count = 0;
  Index first = 0;
  const Index* list = nullptr;

  static Selection of(std::span<const Index> rows) { return {std::ssize(rows), 0, rows.data()}; }

  [[nodiscard]] Index operator[](Index index) const { return list == nullptr ? first + index : list[first + index]; }
  [[nodiscard]] Selection slice(Index skipped, Index taken) const { return {taken, first + skipped, list}; }
};

inline constexpr Index block_rows = 256;

template <class Body>
void for_each_block(const Selection& rows, const Context& context, const Body& body, Index most_rows = block_rows) {
  for (Index done = 0; done < rows.count; done += most_rows) {
    context.throw_if_cancelled();
    body(rows.slice(done, std::min(most_rows, rows.count - done)));
  }
}

/// How many parts to cut `rows` rows of `width` numbers into. Each part should be enough work to pay for a thread, and
/// much larger than the width x width sums that it may accumulate.
inline Index part_count(Index rows, Index width) {
  const Index worthwhile = rows * width / 250'000;
  return std::clamp<Index>(std::min(worthwhile, rows / (8 * width + 1)), 1, 32);
}

/// Calls body(index, part) for each of `count` nearly equal parts.
template <class Body>
void for_each_part(const Selection& rows, Index count, const Context& context, const Body& body) {
  if (count == 1) return body(0, rows);
  context.parallel_for(count, [&](Index index) {
    const Index first = rows.count * index / count;
    body(index, rows.slice(first, rows.count * (index + 1) / count - first));
  });
}

/// Summarizes parts of rows of `width` numbers in parallel, and calls merge(whole, part) in order.
template <class Summarize, class Merge>
auto reduce_parts(const Selection& rows, Index width, const Context& context, const Summarize& summarize,
                  const Merge& merge) {
  const Index count = part_count(rows.count, width);
  if (count == 1) return summarize(rows);
  std::vector<std::invoke_result_t<Summarize, Selection>> summaries(count);
  for_each_part(rows, count, context, [&](Index index, const Selection& part) { summaries[index] = summarize(part); });
  auto whole = std::move(summaries.front());
  for (Index index = 1; index < count; ++index) merge(whole, summaries[index]);
  return whole;
}

template <class Summarize>
auto sum_parts(const Selection& rows, Index width, const Context& context, const Summarize& summarize) {
  return reduce_parts(rows, width, context, summarize, [](auto& whole, const auto& part) { whole += part; });
}

/// Calls body(block) for every block, in parallel.
template <class Body>
void for_all_blocks(const Selection& rows, Index width, const Context& context, const Body& body) {
  for_each_part(rows, part_count(rows.count, width), context,
                [&](Index /*index*/, const Selection& part) { for_each_block(part, context, body); });
}

/// Calls body(split) for each split, in parallel. There may be as many splits as rows.
template <class Body>
void for_each_split(Index count, const Context& context, const Body& body) {
  for_each_part({count}, std::clamp<Index>(count, 1, 128), context, [&](Index /*part*/, const Selection& run) {
    for (Index index = 0; index < run.count; ++index) {
      context.throw_if_cancelled();
      body(run[index]);
    }
  });
}

/// A shortcut may find sums over the training rows by subtracting the test rows from sums over all rows. That cancels
/// digits, so it is done only if at least this share of the weight is left.
inline constexpr double least_training_share = 1e-5;

}  // namespace foldwise::linear
