#include "descent.hpp"

#include <algorithm>
#include <cmath>

#include "bins.hpp"

namespace foldwise::trees {
namespace {

/// How many descents, each of one row through one tree, are under way at once.
constexpr Index most_descents = 256;
/// The rows that one thread takes through all the trees. Each tree serves them all while it is in the cache.
constexpr Index rows_in_a_part = 4096;

bool is_listed(const Node& node, const Tree& tree, std::uint32_t code) {
  const auto list = std::span(tree.codes).subspan(node.list_start(), node.list_length());
  const Index position = count_below(list, code);
  return position < std::ssize(list) && list[position] == code;
}

/// Thresholds and masks are both tried, since the kind of the next node cannot be predicted. Only lists take a branch.
bool goes_right(const Node& node, const Tree& tree, double cell) {
  // A gap, and any number that is no code, becomes a code that no level has.
  constexpr double no_code = 0xffff'ffffU;
  const auto code = static_cast<std::uint32_t>(std::min(no_code, std::abs(cell)));
  const bool gap_right = std::isnan(cell) & node.gaps_go_right;
  if (node.test == Node::Test::in_list) return gap_right || is_listed(node, tree, code);
  const bool above = (node.test == Node::Test::above) & (cell > node.threshold());
  const bool masked = (node.test == Node::Test::in_mask) & (code < 64) & ((node.operand >> code % 64 & 1U) != 0);
  return gap_right | above | masked;
}

/// One descent waits for memory at every node, and cannot tell which way it will go. So many take one step each in
/// turn, without a branch, and those that have reached a leaf drop out.
class Descents {
 public:
  /// There are at most `most_descents` pairs of a tree and a row.
  void add(std::span<const Tree> trees, const Matrix& rows, std::span<double> sums) {
    for (Index count = start(trees, rows); count > 0;) count = step(trees, count);
    const Index outputs = std::ssize(sums) / rows.rows;
    const std::int32_t* leaf = reached_.data();
    for (const Tree& tree : trees) {
      for (Index row = 0; row < rows.rows; ++row) {
        for (const Term* term = &tree.terms[-*leaf++];; ++term) {
          sums[row * outputs + term->output] += term->value;
          if (term->is_last) break;
        }
      }
    }
  }

 private:
  struct Descent {
    const Node* node;
    const double* cells;
    std::uint32_t tree;
    std::uint32_t number;
  };

  Index start(std::span<const Tree> trees, const Matrix& rows) {
    Index count = 0;
    std::uint32_t number = 0;
    for (std::uint32_t tree = 0; tree < trees.size(); ++tree) {
      for (Index row = 0; row < rows.rows; ++row, ++number) {
        reached_[number] = 0;
        if (!trees[tree].nodes.empty())
          under_way_[count++] = {trees[tree].nodes.data(), rows.row(row).data(), tree, number};
      }
    }
    return count;
  }

  Index step(std::span<const Tree> trees, Index count) {
    Index kept = 0;
    for (Index at = 0; at < count; ++at) {
      Descent descent = under_way_[at];
      const Node& node = *descent.node;
      const std::int32_t child =
          node.children[goes_right(node, trees[descent.tree], descent.cells[node.column]) ? 1 : 0];
      reached_[descent.number] = child;
      descent.node += std::max(child, 0);
      under_way_[kept] = descent;
      kept += child > 0 ? 1 : 0;
    }
    return kept;
  }

  std::array<Descent, most_descents> under_way_;
  std::array<std::int32_t, most_descents> reached_;
};

void add_to_part(std::span<const Tree> trees, const Matrix& rows, std::span<double> sums, const Context& context) {
  const Index outputs = std::ssize(sums) / rows.rows;
  const Index rows_together = std::min(rows.rows, most_descents);
  const Index trees_together = most_descents / rows_together;
  Descents descents;
  for (Index tree = 0; tree < std::ssize(trees); tree += trees_together) {
    context.throw_if_cancelled();
    const auto some_trees = trees.subspan(tree, std::min(trees_together, std::ssize(trees) - tree));
    for (Index row = 0; row < rows.rows; row += rows_together) {
      const Index count = std::min(rows_together, rows.rows - row);
      descents.add(some_trees, rows.slice(row, count), sums.subspan(row * outputs, count * outputs));
    }
  }
}

}  // namespace

void add_leaves(std::span<const Tree> trees, const Matrix& features, std::span<double> sums, const Context& context) {
  if (features.rows == 0) return;
  if (features.rows <= rows_in_a_part) return add_to_part(trees, features, sums, context);
  const Index outputs = std::ssize(sums) / features.rows;
  context.parallel_for((features.rows + rows_in_a_part - 1) / rows_in_a_part, [&](Index part) {
    const Index first = part * rows_in_a_part;
    const Index count = std::min(rows_in_a_part, features.rows - first);
    add_to_part(trees, features.slice(first, count), sums.subspan(first * outputs, count * outputs), context);
  });
}

}  // namespace foldwise::trees
