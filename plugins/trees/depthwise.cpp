#include "depthwise.hpp"

#include "column_draw.hpp"
#include "weights.hpp"

namespace foldwise::trees {
namespace {

/// Smaller nodes take too little time to ask whether the fit was cancelled.
constexpr Index rows_worth_a_check = 1000;

std::vector<std::int32_t> labels_of(const Rows& rows) {
  if (rows.class_count() == 0) return {};
  return {rows.targets.begin(), rows.targets.end()};
}

}  // namespace

DepthwiseGrower::DepthwiseGrower(const BinnedTable& table, const Rows& rows, const DepthwiseRules& rules,
                                 Random& random)
    : table_(table),
      rows_(rows),
      rules_(rules),
      random_(random),
      labels_(labels_of(rows)),
      tally_(table),
      class_table_(table, labels_, rows.class_count()),
      finder_(table, rules.split, random),
      partitioner_(table, rows.count()),
      builder_(table),
      derivatives_(rows.count()),
      class_weights_(rows.class_count()),
      class_room_(rows.class_count() + 1) {}

Tree DepthwiseGrower::grow(std::span<const float> weights, const Context& context) {
  weights_ = weights;
  columns_ = table_.varying_columns();
  std::vector<Row> rows = rows_with_weight(weights);
  std::vector<Pending> pending{{.rows = rows}};
  while (!pending.empty()) {
    const Pending node = pending.back();
    pending.pop_back();
    if (node.depth == 0 || std::ssize(node.rows) >= rows_worth_a_check) context.throw_if_cancelled();
    const Summary summary = rows_.class_count() > 0 ? summarize_classes(node.rows) : summarize_numbers(node.rows);
    const bool has_room = node.depth < rules_.depth && std::ssize(node.rows) / 2 >= rules_.split.fewest_rows;
    if (has_room && summary.spread > 0 && find_split(node.rows, summary)) {
      const Fork fork = builder_.add_split(node.place, split_);
      const Sides sides = partitioner_.part(node.rows, split_, fork.threshold);
      pending.push_back({sides.right, fork.right, node.depth + 1});
      pending.push_back({sides.left, fork.left, node.depth + 1});
    } else {
      add_leaf(node.place, summary);
    }
  }
  return builder_.finish();
}

DepthwiseGrower::Summary DepthwiseGrower::summarize_numbers(std::span<const Row> rows) {
  // Measuring from the first target keeps the mean of equal targets exact, and that of large ones precise.
  const double origin = rows_.targets[rows[0]];
  double weight = 0;
  double sum = 0;
  double furthest = 0;
  for (const Row row : rows) {
    const double offset = rows_.targets[row] - origin;
    weight += weights_[row];
    sum += weights_[row] * offset;
    furthest = std::max(furthest, std::abs(offset));
  }
  const double mean_offset = sum / weight;
  const double spread = furthest + std::abs(mean_offset);
  if (!std::isfinite(spread)) throw Failure("the targets are too large to sum; rescale them");
  return {.weight = weight, .mean = origin + mean_offset, .spread = spread < 1e-300 ? 0 : spread};
}

DepthwiseGrower::Summary DepthwiseGrower::summarize_classes(std::span<const Row> rows) {
  for (const Index label : classes_) class_weights_[label] = 0;
  std::size_t count = 0;
  for (const Row row : rows) {
    // Without a branch: always write the class to the list, but advance the count only if the class is new.
    double& weight = class_weights_[class_room_[count] = labels_[row]];
    count += static_cast<std::size_t>(!(weight > 0));
    weight += weights_[row];
  }
  classes_ = std::span(class_room_).first(count);
  Summary summary{.spread = classes_.size() > 1 ? 1.0 : 0.0, .heaviest_class = classes_[0]};
  for (const Index label : classes_) {
    summary.weight += class_weights_[label];
    if (class_weights_[label] > class_weights_[summary.heaviest_class]) summary.heaviest_class = label;
  }
  summary.mean = class_weights_[summary.heaviest_class] / summary.weight;
  return summary;
}

/// The derivatives of the squared error about the node's own mean, so that a deep node is summed as precisely as the
/// root. For classes, the target is the indicator of the heaviest class. With two classes that gives the Gini gain.
/// With more, ClassTable gives the gains, and these derivatives only order the levels of categories.
NodeRows DepthwiseGrower::differentiate(std::span<const Row> rows, const Summary& summary) {
  if (rows_.class_count() > 0) {
    const auto share = static_cast<float>(summary.mean);
    const std::array<float, 2> gradients{share, share - 1};
    for (const Row row : rows)
      derivatives_[row] = {weights_[row] * gradients[labels_[row] == summary.heaviest_class ? 1 : 0], weights_[row]};
  } else {
    const double unit = 1 / summary.spread;
    for (const Row row : rows)
      derivatives_[row] = {weights_[row] * static_cast<float>((summary.mean - rows_.targets[row]) * unit),
                           weights_[row]};
  }
  return {rows, derivatives_.data(), Scale::for_sums(summary.weight, summary.weight)};
}

bool DepthwiseGrower::find_split(std::span<const Row> rows, const Summary& summary) {
  const NodeRows node = differentiate(rows, summary);
  if (has_many_classes()) class_table_.start_node(node, classes_, class_weights_);
  finder_.start(node.scale, has_many_classes() ? &class_table_ : nullptr);
  split_.gain = BinSplit::no_gain;
  std::span<Index> untried = columns_;
  // If none of the drawn columns can split the node, more are drawn one by one until one can. Two rows start
  // with one column, since any split of them is as good as any other.
  for (Index count = rows.size() == 2 ? 1 : rules_.columns; !untried.empty() && !split_.exists(); count = 1) {
    try_columns(rules_.in_order ? untried.first(count) : draw_columns(untried, count, random_), node);
    untried = untried.subspan(count);
  }
  return split_.exists();
}

void DepthwiseGrower::try_columns(std::span<const Index> columns, const NodeRows& node) {
  while (!columns.empty()) {
    const std::span<const RunningSums> histograms = tally_.sum_first(columns, node);
    if (has_many_classes()) class_table_.fill(columns, histograms);
    for (Index member = 0; member < std::ssize(histograms); ++member) {
      class_table_.select(member);
      finder_.improve(split_, columns[member], histograms[member]);
    }
    columns = columns.subspan(histograms.size());
  }
}

void DepthwiseGrower::add_leaf(Place place, const Summary& summary) {
  builder_.start_leaf(place);
  if (rows_.class_count() == 0) builder_.add_term(0, summary.mean);
  for (const Index label : classes_) builder_.add_term(label, class_weights_[label] / summary.weight);
}

}  // namespace foldwise::trees
