#include "experiment.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

namespace foldwise::testing {
namespace {

class Fits {
 public:
  Fits(const Sample& sample, const Design& design, const Learner& learner, const Context& context) {
    const bool per_set = design.loss.has(can::per_set);
    predictions_.reserve(design.splits.size());
    losses_.reserve(design.splits.size());
    for (const Split& split : design.splits) {
      const RowSubset tested(design.rows, split.test);
      const Predictions predictions = predictions_.emplace_back(learner(sample, split)).view();
      Numbers& losses = losses_.emplace_back(per_set ? 0 : split.test.size());
      if (!per_set) design.loss.evaluate(tested.view(), predictions, losses, context);
      outcomes_.push_back({predictions, losses, design.loss.error(tested.view(), predictions, context)});
    }
  }

  [[nodiscard]] Outcomes outcomes() const { return outcomes_; }

 private:
  std::vector<PredictionStore> predictions_;
  std::vector<Numbers> losses_;
  std::vector<Outcome> outcomes_;
};

template <class Body>
auto with_design(Experiment& experiment, const Body& body) {
  const Instance bundled_loss = instance("loss", experiment.loss);
  const LossHandle loss = experiment.outside_loss.value_or(as_loss(bundled_loss));
  const Call call(services(), experiment.seed);
  auto result =
      body(Design{experiment.sample.rows(), experiment.splits, experiment.splits_given, loss, 0.95}, call.context());
  experiment.warnings = call.warnings();
  return result;
}

}  // namespace

Learner fixed(Numbers predictions) {
  return [predictions = std::move(predictions)](const Sample& sample, const Split& split) {
    PredictionStore store{sample.class_count, gather<double>(predictions, split.test)};
    if (sample.class_count != 2) return store;
    store.scores = store.values;
    for (double& value : store.values) value = value > 0 ? 1 : 0;
    return store;
  };
}

PredictionStore training_mean(const Sample& sample, const Split& split) {
  const RowSubset training(sample.rows(), split.training_rows(sample.rows().count()));
  return {.values = Numbers(split.test.size(), training.view().mean(training.view().targets))};
}

Experiment Experiment::on_test_set(Sample sample, std::string loss) {
  Splits one{{first_indices(std::ssize(sample.targets)), Indices()}};
  return {std::move(sample), std::move(one), std::move(loss)};
}

void Experiment::plan(std::string_view kind, std::string_view spec) {
  Splits planned = with_design(*this, [&](const Design& design, const Context& context) {
    return with_flags([&] {
      return kind == Estimator::kind ? EstimatorHandle(instance(kind, spec)).plan(design, context)
                                     : ComparisonHandle(instance(kind, spec)).plan(design, context);
    });
  });
  if (!planned.empty()) splits = std::move(planned);
}

Estimate Experiment::estimate(std::string_view spec, const Learner& learner, bool as_planned) {
  if (!as_planned) plan(Estimator::kind, spec);
  return with_design(*this, [&](const Design& design, const Context& context) {
    const Fits fits(sample, design, learner, context);
    return EstimatorHandle(instance(Estimator::kind, spec)).estimate(design, fits.outcomes(), context);
  });
}

Difference Experiment::compare(std::string_view spec, const Learner& a, const Learner& b) {
  plan(Comparison::kind, spec);
  return with_design(*this, [&](const Design& design, const Context& context) {
    const Fits first(sample, design, a, context);
    const Fits second(sample, design, b, context);
    const ComparisonHandle comparison(instance(Comparison::kind, spec));
    return comparison.compare(design, first.outcomes(), second.outcomes(), context);
  });
}

bool Experiment::warned(std::string_view words) const {
  return std::any_of(warnings.begin(), warnings.end(),
                     [&](const std::string& warning) { return warning.find(words) != std::string::npos; });
}

void check_near(const Numbers& found, const Numbers& expected, double tolerance) {
  std::ostringstream both;
  both.precision(12);
  for (const double value : found) both << value << ' ';
  both << "against";
  for (const double value : expected) both << ' ' << value;
  CHECK_MESSAGE(distance(found, expected) <= tolerance, both.str());
}

Numbers runs(const Numbers& values, const Indices& counts) {
  Numbers all;
  for (Index run = 0; run < std::ssize(values); ++run) all.insert(all.end(), counts[run], values[run]);
  return all;
}

}  // namespace foldwise::testing
