#include "row_sample.hpp"

#include <algorithm>

#include "weights.hpp"

namespace foldwise::trees {
namespace {

std::vector<Row> those_with_weight(const Indices& positions, std::span<const float> weights) {
  std::vector<Row> rows;
  std::copy_if(positions.begin(), positions.end(), std::back_inserter(rows),
               [&](Index row) { return weights[row] > 0; });
  return rows;
}

}  // namespace

RowSample::RowSample(std::span<const float> weights, const std::optional<Split>& split)
    : candidates_(split ? those_with_weight(split->training_rows(std::ssize(weights)), weights)
                        : rows_with_weight(weights)),
      held_out_(split ? those_with_weight(split->test, weights) : std::vector<Row>()),
      order_(candidates_.size() + held_out_.size()) {}

Leaf RowSample::draw(double share, std::uint64_t seed) {
  std::size_t drawn = 0;
  if (share < 1) {
    // The drawn rows fill the array from its start and the others from its end, without a branch.
    const auto limit = static_cast<std::uint64_t>(share * 0x1p64);
    Random random(seed);
    std::size_t free_end = candidates_.size();
    for (const Row row : candidates_) {
      const std::size_t taken = random.bits() < limit ? 1 : 0;
      order_[drawn] = order_[free_end - 1] = row;
      drawn += taken;
      free_end -= 1 - taken;
    }
  }
  if (drawn == 0) drawn = std::copy(candidates_.begin(), candidates_.end(), order_.begin()) - order_.begin();
  std::copy(held_out_.begin(), held_out_.end(), order_.begin() + std::ssize(candidates_));
  return {.rows = std::span(order_).first(drawn), .other_rows = std::span(order_).subspan(drawn)};
}

}  // namespace foldwise::trees
