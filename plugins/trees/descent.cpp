#include "descent.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "partition.hpp"

namespace foldwise::trees {
namespace {

/// Fewer rows than this are predicted by Walks, a row at a time. More are predicted by Sieve, a tree at a time.
constexpr Index fewest_sifted_rows = 128;
/// The rows that one thread takes through all the trees. Each tree serves them all while it is in the cache.
constexpr Index rows_in_a_part = 4096;

/// A gap, and any number that is no code, becomes a code that no level has.
std::uint32_t code_of(double cell) {
  return static_cast<std::uint32_t>(std::min<double>(0xffff'ffffU, std::abs(cell)));
}

bool is_gap_right(const Node& node, double cell) { return std::isnan(cell) & node.gaps_go_right; }

bool is_masked(const Node& node, std::uint32_t code) { return (code < 64) & ((node.operand >> code % 64 & 1U) != 0); }

bool is_listed(const Node& node, const Tree& tree, std::uint32_t code) {
  const auto list = std::span(tree.codes).subspan(node.list_start(), node.list_length());
  const Index position = count_below(list, code);
  return position < std::ssize(list) && list[position] == code;
}

/// It evaluates both the threshold and the mask, since a branch on the node's kind would often be mispredicted.
bool goes_right(const Node& node, const Tree& tree, double cell) {
  const bool gap_right = is_gap_right(node, cell);
  if (node.test == Node::Test::in_list) return gap_right || is_listed(node, tree, code_of(cell));
  const bool above = (node.test == Node::Test::above) & (cell > node.threshold());
  return gap_right | above | ((node.test == Node::Test::in_mask) & is_masked(node, code_of(cell)));
}

/// `leaf` is an entry of Node::children that refers to a leaf.
void add_terms(const Tree& tree, std::int32_t leaf, double* sums) {
  for (const Term* term = &tree.terms[-leaf];; ++term) {
    sums[term->output] += term->value;
    if (term->is_last) return;
  }
}

/// Takes one row through many trees. A single descent would wait for memory at every node, and mispredict its branches.
/// So many descents are interleaved, one branch-free step each in turn, and those that reach a leaf drop out.
class Walks {
 public:
  void add(std::span<const Tree> trees, const double* cells, double* sums) {
    for (Index first = 0; first < std::ssize(trees); first += most_walks) {
      const auto some = trees.subspan(first, std::min(most_walks, std::ssize(trees) - first));
      const bool levels = std::any_of(some.begin(), some.end(), [](const Tree& tree) { return tree.tests_levels; });
      for (Index count = start(some); count > 0;)
        count = levels ? step<true>(some, cells, count) : step<false>(some, cells, count);
      for (std::size_t tree = 0; tree < some.size(); ++tree) add_terms(some[tree], reached_[tree], sums);
    }
  }

 private:
  static constexpr Index most_walks = 128;

  Index start(std::span<const Tree> trees) {
    Index count = 0;
    for (std::uint32_t tree = 0; tree < trees.size(); ++tree) {
      reached_[tree] = 0;
      nodes_[count] = trees[tree].nodes.data();
      trees_[count] = tree;
      count += trees[tree].nodes.empty() ? 0 : 1;
    }
    return count;
  }

  template <bool tests_levels>
  Index step(std::span<const Tree> trees, const double* cells, Index count) {
    Index kept = 0;
    for (Index walk = 0; walk < count; ++walk) {
      const Node* node = nodes_[walk];
      const std::uint32_t tree = trees_[walk];
      const double cell = cells[node->column];
      const bool right =
          tests_levels ? goes_right(*node, trees[tree], cell) : is_gap_right(*node, cell) | (cell > node->threshold());
      const std::int32_t child = node->children[static_cast<std::size_t>(right)];
      reached_[tree] = child;
      nodes_[kept] = node + std::max(child, 0);
      trees_[kept] = tree;
      kept += child > 0 ? 1 : 0;
    }
    return kept;
  }

  std::array<const Node*, most_walks> nodes_{};     ///< Where each walk that is under way stands.
  std::array<std::uint32_t, most_walks> trees_{};   ///< The tree of each such walk.
  std::array<std::int32_t, most_walks> reached_{};  ///< The last child in each tree.
};

/// Takes many rows through one tree. Each node partitions the rows that reach it, in a loop specialized for its test.
class Sieve {
 public:
  Sieve(const Matrix& features, std::span<double> sums)
      : features_(features),
        sums_(sums),
        outputs_(std::ssize(sums) / features.rows),
        rows_(features.rows),
        spare_(features.rows) {}

  void add(const Tree& tree) {
    std::iota(rows_.begin(), rows_.end(), 0);
    if (tree.nodes.empty()) return add_leaf(tree, 0, rows_);
    pending_.emplace_back(tree.nodes.data(), rows_);
    while (!pending_.empty()) {
      const auto [node, rows] = pending_.back();
      pending_.pop_back();
      const Sides sides = part(*node, tree, rows);
      hand_down(tree, node, node->children[1], sides.right);
      hand_down(tree, node, node->children[0], sides.left);
    }
  }

 private:
  Sides part(const Node& node, const Tree& tree, std::span<Row> rows) {
    const auto by = [&, cells = features_.values + node.column, width = features_.columns](auto is_right) {
      return partition_rows(rows, spare_.data(), [=](Row row) { return is_right(cells[row * width]); });
    };
    if (node.test != Node::Test::above) return by([node, &tree](double cell) { return goes_right(node, tree, cell); });
    // Every comparison with a gap is false.
    if (node.gaps_go_right) return by([threshold = node.threshold()](double cell) { return !(cell <= threshold); });
    return by([threshold = node.threshold()](double cell) { return cell > threshold; });
  }

  void hand_down(const Tree& tree, const Node* node, std::int32_t child, std::span<Row> rows) {
    if (child <= 0) return add_leaf(tree, child, rows);
    if (!rows.empty()) pending_.emplace_back(node + child, rows);
  }

  void add_leaf(const Tree& tree, std::int32_t leaf, std::span<const Row> rows) {
    for (const Row row : rows) add_terms(tree, leaf, &sums_[row * outputs_]);
  }

  Matrix features_;
  std::span<double> sums_;
  Index outputs_;
  std::vector<Row> rows_;
  std::vector<Row> spare_;
  std::vector<std::pair<const Node*, std::span<Row>>> pending_;
};

void add_to_part(std::span<const Tree> trees, const Matrix& rows, std::span<double> sums, const Context& context) {
  if (rows.rows < fewest_sifted_rows) {
    Walks walks;
    for (Index row = 0; row < rows.rows; ++row) {
      context.throw_if_cancelled();
      walks.add(trees, rows.row(row).data(), &sums[row * std::ssize(sums) / rows.rows]);
    }
    return;
  }
  Sieve sieve(rows, sums);
  for (const Tree& tree : trees) {
    context.throw_if_cancelled();
    sieve.add(tree);
  }
}

}  // namespace

void add_leaves(std::span<const Tree> trees, const Matrix& features, std::span<double> sums, const Context& context) {
  if (features.rows <= rows_in_a_part) return add_to_part(trees, features, sums, context);
  const Index outputs = std::ssize(sums) / features.rows;
  context.parallel_for((features.rows + rows_in_a_part - 1) / rows_in_a_part, [&](Index part) {
    const Index first = part * rows_in_a_part;
    const Index count = std::min(rows_in_a_part, features.rows - first);
    add_to_part(trees, features.slice(first, count), sums.subspan(first * outputs, count * outputs), context);
  });
}

}  // namespace foldwise::trees
