#include "working_set.hpp"

#include <cmath>

namespace foldwise::linear {

WorkingSet::WorkingSet(const SummedLoss& loss, ColumnStore& store, const Indices& places, ElasticPenalty penalty)
    : loss_(&loss) {
  Indices numbers;
  for (const Index place : places) numbers.push_back(place % loss.height());
  store.fetch(numbers);
  for (const Index place : places) {
    const Index number = place % loss.height();
    members_.push_back({place, place / loss.height(), &store[number], number == 0 ? ElasticPenalty{} : penalty});
  }
}

WorkingSet WorkingSet::subset(const Indices& indices) const {
  WorkingSet chosen(*loss_);
  chosen.members_ = gather<Member>(members_, indices);
  return chosen;
}

arma::vec WorkingSet::read(const arma::mat& point) const {
  arma::vec values(size());
  Index level = 0;
  for (Index index = 0; index < size(); ++index) {
    const Member& member = members_[index];
    if (member.place == member.output * loss_->height()) level = index;
    values[index] = point[member.place];
    values[level] -= member.column->mean * values[index];
  }
  return values;
}

void WorkingSet::write(const arma::vec& values, arma::mat& point) const {
  for (Index index = 0; index < size(); ++index) {
    const Member& member = members_[index];
    point[member.place] = values[index];
    point.at(0, member.output) += member.column->mean * values[index];
  }
}

arma::mat WorkingSet::scores(const arma::mat& values) const {
  arma::mat scores(arma::size(loss_->residuals()));
  for (Index index = 0; index < size(); ++index) {
    const Member& member = members_[index];
    if (values[index] != 0) member.column->add_to(scores.colptr(member.output), values[index]);
  }
  return scores;
}

arma::vec WorkingSet::smooth_gradient(const arma::mat& residuals, const arma::mat& values) const {
  arma::vec gradient(size(), arma::fill::none);
  for (Index index = 0; index < size(); ++index) {
    const Member& member = members_[index];
    gradient[index] = member.column->dot(residuals.colptr(member.output)) + member.penalty.squared * values[index];
  }
  return gradient;
}

arma::vec WorkingSet::hessian_times(const Curvature& curvature, const arma::mat& change) const {
  arma::mat moves = scores(change);
  curvature.apply(moves, loss_->design().all());
  return smooth_gradient(moves, change);
}

arma::vec WorkingSet::hessian_diagonal(const Curvature& curvature) const {
  arma::vec diagonal(size(), arma::fill::none);
  for (Index index = 0; index < size(); ++index) {
    const Member& member = members_[index];
    diagonal[index] =
        member.column->squares(curvature.diagonal.colptr(member.output)) + member.penalty.squared + 1e-150;
  }
  return diagonal;
}

double WorkingSet::penalty(const arma::vec& values) const {
  double sum = 0;
  for (Index index = 0; index < size(); ++index) {
    const ElasticPenalty& own = members_[index].penalty;
    sum += own.absolute * std::abs(values[index]) + own.squared * values[index] * values[index] / 2;
  }
  return sum;
}

}  // namespace foldwise::linear
