#include "nearest_mean.hpp"

#include <algorithm>

#include "expansions.hpp"
#include "one_against_one.hpp"

namespace foldwise::svm {
namespace {

/// For each class with mean m in the kernel's feature space, the function <m, x> - |m|^2 / 2.
class ClassMeans final : public Fitted {
 public:
  explicit ClassMeans(Expansions means) : means_(std::move(means)) {}

  /// A class without training rows scores below all others.
  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override {
    const RowMajorMatrix closeness = means_.evaluate(features, context);
    for (Index row = 0; row < features.rows; ++row) {
      Eigen::VectorXd scores = closeness.row(row);
      const double below_all = 2 * std::min(scores.minCoeff(), 0.0) - 1;
      for (Index label = 0; label < scores.size(); ++label) {
        if (means_.functions[label].support.empty()) scores[label] = below_all;
      }
      write_class_scores(scores, predictions.slice(row, 1));
    }
  }

  [[nodiscard]] NamedNumbers facts() const override {
    if (means_.functions.size() > 2) return {};
    return {{FW_FACT_VC_DIMENSION, means_.functions[0].kernel.vc_dimension(means_.points.cols())}};
  }

  void save(ByteWriter& state) const override { means_.save(state); }

 private:
  Expansions means_;
};

}  // namespace

Description NearestMean::describe() {
  return {
      .name = "nearest-mean",
      .summary = "Nearest class centroid, in a kernel's feature space",
      .details =
          "A class scores mean k(x, x_i) - mean k(x_i, x_j) / 2, with weighted means over its training rows and "
          "the terms i = j included. For two classes the score is the positive one's less the other's.",
      .capabilities = can::classification | can::weights | can::scores,
      .parameters = KernelChoice::parameters("Scale of the kernel; by default 1 / the summed variance of the columns"),
      .most_rows = 50'000};
}

std::unique_ptr<Fitted> NearestMean::fit(const TrainingSet& training, const Context& context) const {
  const Kernel kernel = kernel_.for_data(training.features);
  Expansions means = Expansions::over(training.features, kernel.family);
  require_in_range(kernel, means.frame, means.points);
  means.functions.assign(training.rows.class_count(), {.kernel = kernel});
  for (Index row = 0; row < training.rows.count(); ++row) {
    Expansion& mean = means.functions[training.rows.label(row)];
    mean.support.push_back(row);
    mean.coefficients.push_back(training.rows.weight(row));
  }
  for (Expansion& mean : means.functions) {
    auto shares = as_eigen(std::span(mean.coefficients));
    // The order in which Eigen sums a borrowed array depends on its address. A copy is aligned, which fixes the order.
    shares /= Eigen::VectorXd(shares).sum();
    const Expansions alone{means.frame,
                           means.points(mean.support, Eigen::all),
                           {{kernel, first_indices(shares.size()), mean.coefficients}}};
    const RowMajorMatrix members = as_eigen(training.features)(mean.support, Eigen::all);
    mean.bias = -shares.dot(alone.evaluate(as_matrix(members), context).col(0)) / 2;
  }
  return std::make_unique<ClassMeans>(std::move(means));
}

std::unique_ptr<Fitted> NearestMean::load(const SavedState& saved, const Context& /*context*/) const {
  ByteReader state(saved.bytes);
  ByteReader::require(saved.class_count >= 2);
  return std::make_unique<ClassMeans>(Expansions::read(state, saved.column_count, saved.class_count));
}

}  // namespace foldwise::svm
