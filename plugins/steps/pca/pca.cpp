#include "pca.hpp"

#include <fmt/core.h>

#include "../../numerics/state.hpp"
#include "../entries.hpp"
#include "centred_rows.hpp"

namespace foldwise::steps {
namespace {

constexpr double default_variance_share = 0.95;
constexpr Index most_default_components = 100;

/// Beyond the rank of the rows, an eigenvalue is only rounding, and its axis is arbitrary.
Index count_above_rounding(const Eigen::VectorXd& variances) {
  return (variances.array() > 1e-13 * variances[0]).count();
}

Index count_that_explains(const Eigen::VectorXd& variances, double wanted) {
  Index count = 0;
  for (double explained = 0; count < variances.size() && explained < wanted; ++count) explained += variances[count];
  return count;
}

/// Makes the largest loading positive. Of several that are equal but for rounding, the first decides.
void fix_sign(Eigen::Ref<Eigen::VectorXd> axis) {
  const double nearly_largest = axis.cwiseAbs().maxCoeff() * (1 - 1e-6);
  if (*std::find_if(axis.begin(), axis.end(), [&](double loading) { return std::abs(loading) >= nearly_largest; }) < 0)
    axis = -axis;
}

/// One axis a column, up to `most`. If `by_variance`, only as many as explain the default share of the variance.
Eigen::MatrixXd principal_axes(const CentredRows& rows, Index most, bool by_variance, const Context& context) {
  const Eigenpairs gram = rows.gram_eigenpairs(most, context);
  Index count = count_above_rounding(gram.values);
  if (by_variance)
    count = std::min(count, count_that_explains(gram.values, default_variance_share * rows.total_variance()));
  Eigen::MatrixXd axes = gram.vectors.leftCols(count);
  if (rows.is_wide()) axes = rows.transposed_times(axes);
  for (Index index = 0; index < count; ++index) {
    axes.col(index).normalize();
    fix_sign(axes.col(index));
  }
  return axes;
}

class Projection final : public Transform {
 public:
  Projection(Eigen::VectorXd means, RowMajorMatrix axes) : means_(std::move(means)), axes_(std::move(axes)) {}

  [[nodiscard]] std::vector<NewColumn> columns() const override {
    std::vector<NewColumn> made;
    for (Index index = 1; index <= axes_.cols(); ++index)
      made.push_back({.name = fmt::format("pc{}", index), .scaled = true});
    return made;
  }

  NewRows apply(const Matrix& rows, const Context& context) override {
    NewRows scores(rows.rows, axes_.cols());
    if (rows.rows == 0 || axes_.cols() == 0) return scores;
    const Eigen::Map<RowMajorMatrix> cells(&scores(0, 0), rows.rows, axes_.cols());
    if (rows.is_sparse()) {
      project_sparse(rows, cells);
    } else {
      project_dense(rows, cells, context);
    }
    return scores;
  }

  void save(ByteWriter& state) const override {
    state.write<Index>(axes_.cols());
    numerics::write_entries(state, means_);
    numerics::write_entries(state, axes_);
  }

 private:
  /// BLAS chooses its kernel by the shape of a product. So every block has the same height, a multiple of the kernels'
  /// tile sizes. A row's scores then have the same bits, whichever other rows are in its block.
  void project_dense(const Matrix& rows, Eigen::Map<RowMajorMatrix> scores, const Context& context) const {
    constexpr Index block_rows = 96;
    RowMajorMatrix centred = RowMajorMatrix::Zero(block_rows, rows.columns);
    RowMajorMatrix product(block_rows, axes_.cols());
    for (Index first = 0; first < rows.rows; first += block_rows) {
      context.throw_if_cancelled();
      const Index count = std::min(block_rows, rows.rows - first);
      for (Index row = 0; row < count; ++row) centred.row(row) = as_eigen(rows.row(first + row)) - means_;
      product.noalias() = centred * axes_;
      scores.middleRows(first, count) = product.topRows(count);
    }
  }

  /// Each row starts from the scores of a row without entries.
  void project_sparse(const Matrix& rows, Eigen::Map<RowMajorMatrix> scores) const {
    Eigen::RowVectorXd of_empty_row = Eigen::RowVectorXd::Zero(axes_.cols());
    for (Index column = 0; column < rows.columns; ++column)
      of_empty_row -= (rows.offset(column) * rows.factor(column) + means_[column]) * axes_.row(column);
    for (Index row = 0; row < rows.rows; ++row) {
      scores.row(row) = of_empty_row;
      for_each_entry(rows, row, [&](Index column, double value) {
        scores.row(row) += value * rows.factor(column) * axes_.row(column);
      });
    }
  }

  Eigen::VectorXd means_;
  RowMajorMatrix axes_;  ///< A row for each column that it is given, and a column for each component.
};

}  // namespace

Description Pca::describe() {
  return {.name = "pca",
          .summary = "Principal components",
          .details =
              "Centres the columns, and projects them on the leading eigenvectors of their weighted covariance matrix. "
              "The components pc1, pc2... are not whitened, and the largest loading of each is positive. Directions in "
              "which the training rows do not vary are left out. Sparse rows are centred implicitly, and give the same "
              "components as dense ones.",
          .capabilities = can::regression | can::classification | can::weights | can::on_numbers | can::on_categories,
          .parameters = {
              {.name = "components",
               .summary = fmt::format("Number of components; by default enough for {}% of the variance, up to {}",
                                      100 * default_variance_share, most_default_components),
               .type = ParameterType::integer,
               .range = at_least(1),
               .simpler = Simpler::lower}}};
}

Pca::Pca(const Setting& setting) {
  if (setting.has("components")) components_ = setting.integer("components");
}

std::unique_ptr<Transform> Pca::fit(const TrainingSet& training, const Context& context) const {
  const Matrix& features = training.features;
  const CentredRows rows(features, training.rows);
  const Index most = std::min({components_.value_or(most_default_components), features.rows - 1, features.columns});
  RowMajorMatrix axes(features.columns, 0);
  if (most > 0 && rows.total_variance() > 0) axes = principal_axes(rows, most, !components_, context);
  if (components_ && axes.cols() < *components_) {
    context.warn("the training rows vary in fewer directions than pca was asked for, so it gave fewer components");
  }
  return std::make_unique<Projection>(rows.means(), std::move(axes));
}

std::unique_ptr<Transform> Pca::load(const SavedState& saved, const Context& /*context*/) const {
  ByteReader state(saved.bytes);
  const auto count = state.read<Index>();
  ByteReader::require(count >= 0 && count <= saved.column_count);
  auto means = numerics::read_entries<Eigen::VectorXd>(state, saved.column_count);
  auto axes = numerics::read_entries<RowMajorMatrix>(state, saved.column_count, count);
  ByteReader::require(state.remaining() == 0);
  return std::make_unique<Projection>(std::move(means), std::move(axes));
}

}  // namespace foldwise::steps
