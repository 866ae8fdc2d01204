#include "measures.hpp"

#include <algorithm>

#include "../numerics/indicators.hpp"

namespace foldwise::svm {

Operands Operands::of(Family family, const Matrix& features, const numerics::Frame& frame, const FloatMatrix& points) {
  constexpr std::size_t fewest_worthwhile = 12;
  const auto columns = family == Family::rbf ? numerics::ColumnGroups::of(features) : numerics::ColumnGroups{};
  if (columns.rare.size() < fewest_worthwhile) return {.right = points, .depth = points.cols()};
  const FloatMatrix dense = points(Eigen::all, columns.dense);
  const FloatMatrix rare = as_eigen(features)(Eigen::all, columns.rare).cast<float>();
  const Eigen::VectorXf counts = rare.rowwise().sum();
  const Eigen::VectorXf ones = Eigen::VectorXf::Ones(features.rows);
  // The scale is above 2 only if no indicator is ever 1, and its square could then overflow.
  const auto unit = static_cast<float>(std::min(frame.scale * frame.scale, 4.0));
  Operands operands{FloatMatrix(points.rows(), points.cols() + 2), FloatMatrix(points.rows(), points.cols() + 2),
                    dense.cols()};
  operands.left << dense, -2 * unit * rare, unit * ones, unit * counts;
  operands.right << dense, rare, counts, ones;
  return operands;
}

Measures::Measures(Family family, numerics::Frame frame, const Operands& operands, std::span<const Index> rows)
    : family_(family),
      frame_(std::move(frame)),
      depth_(operands.depth),
      points_(numerics::MixedRows::of((operands.left.size() > 0 ? operands.left : operands.right)(rows, Eigen::all),
                                      depth_)),
      panels_(operands.right(rows, Eigen::all)) {}

bool Measures::are_cheap() const { return depth_ + std::ssize(points_.lookups) / count() <= 2 * numerics::lanes; }

void Measures::tabulate(const Context& context) {
  table_ = numerics::LargeArray(count() * padded(count()));
  context.parallel_for(numerics::pieces(count(), block_size), [&](Index block) {
    context.throw_if_cancelled();
    const Index first = block * block_size;
    measure(family_, points_.slice(first, std::min(block_size, count() - first)), panels_.slice(0, count()), depth_,
            [rows = table_row(first), step = padded(count())](Index row, Index column, Floats sums) {
              numerics::store(rows + row * step + column, sums);
            });
  });
}

void Measures::write_rows(const Kernel& kernel, std::span<const Index> points, std::span<float* const> rows) const {
  const bool tabulated = table_.size() > 0;
  if (!tabulated) {
    numerics::MixedRows chosen{FloatMatrix(points.size(), points_.dense.cols())};
    for (const Index point : points) chosen.append(points_, point);
    measure(family_, chosen.slice(0, chosen.count()), panels_.slice(0, count()), depth_,
            [rows](Index row, Index column, Floats sums) { numerics::store(rows[row] + column, sums); });
  }
  for (Index at = 0; at < std::ssize(points); ++at)
    kernel.apply(frame_, tabulated ? table_row(points[at]) : rows[at], padded(count()), rows[at]);
}

}  // namespace foldwise::svm
