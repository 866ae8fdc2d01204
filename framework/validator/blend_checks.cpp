#include "defaults.hpp"
#include "registry/blend_handle.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

/// The predictions of a blend's member that puts `share` of its weight on the true target. The rest goes to zero, or
/// evenly to all the classes.
PredictionStore member_with(double share, const Rows& rows) {
  const Index classes = rows.class_count();
  PredictionStore member = PredictionStore::with_room(rows.count(), classes, {.probabilities = true});
  for (double& probability : member.probabilities) probability = (1 - share) / static_cast<double>(classes);
  for (Index row = 0; row < rows.count(); ++row) {
    member.values[row] = classes > 0 ? rows.targets[row] : share * rows.targets[row];
    if (classes > 0) member.probabilities[row * classes + rows.label(row)] += share;
  }
  return member;
}

Exercise weighing(const std::vector<double>& shares) {
  return [shares](const Subject& subject, const Instance& instance, const Specimen& specimen, const Context& context) {
    std::vector<PredictionStore> members;
    std::vector<Predictions> predictions;
    for (const double share : shares)
      predictions.push_back(members.emplace_back(member_with(share, specimen.rows())).view());
    const auto loss = subject.loss(specimen.class_count > 0 ? defaults::blending_loss : defaults::loss(false));
    return BlendHandle(instance).weigh({specimen.rows(), predictions, as_loss(*loss)}, context);
  };
}

}  // namespace

// BlendHandle validates the weights, as it does in a study, so two of these checks need no judge of their own.
CheckSuite blend_suite() {
  const auto favours_the_best = [](const Instance& /*blend*/, std::span<const double> weights) {
    expect(weights[1] >= std::max(weights[0], weights[2]), "a member that is worse on every row got more weight");
  };
  const auto any = [](const Instance& /*blend*/, std::span<const double> /*weights*/) {};
  const Exercise three = weighing({0.1, 0.9, 0.3});
  return {.exercise = three,
          .checks = {judging("one-member", weighing({0.5}), any), judging("equal-members", weighing({0.5, 0.5}), any)},
          .basics = {judging("weights", three, favours_the_best)}};
}

}  // namespace foldwise
