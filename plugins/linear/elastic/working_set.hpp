#pragma once

#include "../core/summed_loss.hpp"
#include "columns.hpp"

namespace foldwise::linear {

/// The penalty absolute |w| + squared w^2 / 2 on each slope w.
struct ElasticPenalty {
  double absolute = 0;
  double squared = 0;
};

/// Some coefficients of a point, with their columns. Below, X is the linear map from their values to the rows' scores.
class WorkingSet {
 public:
  struct Member {
    Index place = 0;  ///< The index of the coefficient in the point, in column-major order.
    Index output = 0;
    const StoredColumn* column = nullptr;
    ElasticPenalty penalty;  ///< None for a level.
  };

  /// `places` must be sorted, and include every level.
  WorkingSet(const SummedLoss& loss, ColumnStore& store, const Indices& places, ElasticPenalty penalty);

  [[nodiscard]] Index size() const { return std::ssize(members_); }
  [[nodiscard]] const Member& operator[](Index index) const { return members_[index]; }
  [[nodiscard]] WorkingSet subset(const Indices& indices) const;

  /// The members' values in `point`, whose other slopes must be 0. Their levels differ from the point's, since not
  /// every stored column is centred.
  [[nodiscard]] arma::vec read(const arma::mat& point) const;
  void write(const arma::vec& values, arma::mat& point) const;

  /// X values
  [[nodiscard]] arma::mat scores(const arma::mat& values) const;

  /// X' residuals, plus the gradient of the squared penalty at `values`.
  [[nodiscard]] arma::vec smooth_gradient(const arma::mat& residuals, const arma::mat& values) const;

  /// The Hessian of the loss and the squared penalty: its product with `change`, and its diagonal, which is above 0.
  [[nodiscard]] arma::vec hessian_times(const Curvature& curvature, const arma::mat& change) const;
  [[nodiscard]] arma::vec hessian_diagonal(const Curvature& curvature) const;

  [[nodiscard]] double penalty(const arma::vec& values) const;

 private:
  explicit WorkingSet(const SummedLoss& loss) : loss_(&loss) {}

  const SummedLoss* loss_;
  std::vector<Member> members_;
};

}  // namespace foldwise::linear
