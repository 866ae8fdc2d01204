// A fitted tree, which reads the cells of a row as they are and knows nothing of bins.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <foldwise/bytes.hpp>
#include <vector>

namespace foldwise::trees {

struct Node {
  /// What sends a cell to the right, and so what the operand is.
  enum class Test : std::uint8_t {
    above,    ///< The bits of a threshold.
    in_mask,  ///< A bit for each of the codes 0 to 63.
    in_list,  ///< The position of an ascending list in Tree::codes in the lower half, and its length in the upper.
  };

  std::uint64_t operand = 0;
  /// Left and right. A positive number is the distance to a later node; any other is minus a position in Tree::terms.
  std::array<std::int32_t, 2> children{};
  std::uint32_t column = 0;
  Test test = Test::above;
  bool gaps_go_right = false;

  [[nodiscard]] double threshold() const { return std::bit_cast<double>(operand); }
  [[nodiscard]] std::size_t list_start() const { return operand & 0xffff'ffffU; }
  [[nodiscard]] std::size_t list_length() const { return operand >> 32U; }
};

/// What a leaf adds to one of a row's sums. A leaf of a forest has a term for each class that it holds.
struct Term {
  double value = 0;
  std::uint32_t output = 0;
  bool is_last = true;  ///< Of its leaf.
};

struct Tree {
  std::vector<Node> nodes{};  ///< The root is the first. If there is none, the only leaf starts at the first term.
  std::vector<Term> terms{};
  std::vector<std::uint32_t> codes{};
  bool tests_levels = false;  ///< Some node has a mask or a list.

  [[nodiscard]] double bytes() const {
    return static_cast<double>(std::span(nodes).size_bytes() + std::span(terms).size_bytes() +
                               std::span(codes).size_bytes());
  }

  void save(ByteWriter& state) const;
  /// Validates the tree, so that even with damaged bytes every descent ends and stays within the arrays.
  static Tree read(ByteReader& state, Index column_count, Index output_count);
};

}  // namespace foldwise::trees
