#include "tree.hpp"

#include <algorithm>
#include <cmath>

namespace foldwise::trees {
namespace {

bool read_flag(ByteReader& state) {
  const auto flag = state.read<std::uint8_t>();
  ByteReader::require(flag <= 1);
  return flag == 1;
}

/// The vector grows as the items are read, so that a damaged count cannot ask for more memory than the bytes fill.
template <class Read>
auto read_each(ByteReader& state, const Read& read) {
  std::vector<decltype(read(state))> items;
  for (auto left = state.read<std::uint32_t>(); left > 0; --left) items.push_back(read(state));
  return items;
}

Node read_node(ByteReader& state) {
  return {.operand = state.read<std::uint64_t>(),
          .children = {state.read<std::int32_t>(), state.read<std::int32_t>()},
          .column = state.read<std::uint32_t>(),
          .test = static_cast<Node::Test>(state.read<std::uint8_t>()),
          .gaps_go_right = read_flag(state)};
}

Term read_term(ByteReader& state) {
  return {.value = state.read<double>(), .output = state.read<std::uint32_t>(), .is_last = read_flag(state)};
}

bool has_sound_operand(const Node& node, const Tree& tree) {
  switch (node.test) {
    case Node::Test::above:
      return !std::isnan(node.threshold());
    case Node::Test::in_mask:
      return true;
    case Node::Test::in_list:
      return node.list_length() > 0 && node.list_start() + node.list_length() <= tree.codes.size();
  }
  return false;
}

void check_node(const Tree& tree, Index position, Index column_count) {
  const Node& node = tree.nodes[position];
  ByteReader::require(node.column < column_count && has_sound_operand(node, tree));
  for (const Index child : node.children)
    ByteReader::require(child > 0 ? position + child < std::ssize(tree.nodes) : -child < std::ssize(tree.terms));
}

}  // namespace

void Tree::save(ByteWriter& state) const {
  state.write(static_cast<std::uint32_t>(nodes.size()));
  for (const Node& node : nodes) {
    state.write(node.operand);
    for (const std::int32_t child : node.children) state.write(child);
    state.write(node.column);
    state.write(static_cast<std::uint8_t>(node.test));
    state.write(static_cast<std::uint8_t>(node.gaps_go_right));
  }
  state.write(static_cast<std::uint32_t>(terms.size()));
  for (const Term& term : terms) {
    state.write(term.value);
    state.write(term.output);
    state.write(static_cast<std::uint8_t>(term.is_last));
  }
  state.write(codes);
}

Tree Tree::read(ByteReader& state, Index column_count, Index output_count) {
  Tree tree{read_each(state, read_node), read_each(state, read_term), state.read_vector<std::uint32_t>()};
  ByteReader::require(!tree.terms.empty() && tree.terms.back().is_last);
  for (const Term& term : tree.terms) ByteReader::require(std::isfinite(term.value) && term.output < output_count);
  for (Index position = 0; position < std::ssize(tree.nodes); ++position) check_node(tree, position, column_count);
  tree.tests_levels = std::any_of(tree.nodes.begin(), tree.nodes.end(),
                                  [](const Node& node) { return node.test != Node::Test::above; });
  return tree;
}

}  // namespace foldwise::trees
