// The checks of estimators and comparisons.
#include <cmath>
#include <deque>

#include "defaults.hpp"
#include "registry/handles.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

/// Made-up outcomes of two models, on the first design that the planner accepts.
class MadeUpStudy {
 public:
  MadeUpStudy(const Subject& subject, const Planner& planner, const Specimen& specimen, const Context& context)
      : specimen_(specimen) {
    std::string refusal;
    for (const std::string& spec : {defaults::outer_split(120, 120, 0), defaults::sample("0.5")}) {
      for (const char* loss : {defaults::counting_loss, defaults::ranking_metric}) {
        loss_.emplace(subject.services.catalog->configure("loss", loss, context));
        splits_ = context.split(spec, 1, specimen.rows());
        try {
          if (Splits own = planner.plan(design(), context); !own.empty()) splits_ = std::move(own);
          return;
        } catch (const InvalidInput& error) {
          refusal = error.what();
        }
      }
    }
    throw Skip{"it accepts none of the usual designs: " + refusal};
  }

  [[nodiscard]] Design design() const { return {specimen_.rows(), splits_, false, as_loss(*loss_), 0.95}; }

  std::vector<Outcome> outcomes(std::uint64_t model, const Context& context) {
    std::vector<Outcome> all;
    const LossHandle loss = as_loss(*loss_);
    for (const Split& split : splits_) {
      const RowSubset test(specimen_.rows(), split.test);
      const Predictions predictions =
          stores_.emplace_back(specimen_.predictions(split.test, 1000 * model + all.size())).view();
      std::vector<double>& losses = losses_.emplace_back(loss.has(can::per_set) ? 0 : split.test.size());
      if (!losses.empty()) loss.evaluate(test.view(), predictions, losses, context);
      all.push_back({predictions, losses, loss.error(test.view(), predictions, context)});
    }
    return all;
  }

 private:
  const Specimen& specimen_;
  std::optional<Instance> loss_;
  Splits splits_;
  std::deque<PredictionStore> stores_;
  std::deque<std::vector<double>> losses_;
};

std::vector<double> estimate(const Subject& subject, const Instance& instance, const Specimen& specimen,
                             const Context& context) {
  const EstimatorHandle estimator(instance);
  MadeUpStudy study(subject, estimator, specimen, context);
  const Estimate found = estimator.estimate(study.design(), study.outcomes(1, context), context);
  return {found.value, found.low, found.high, found.standard_error};
}

/// The difference and p of a against b, of b against a, and of a against itself.
std::vector<double> compare(const Subject& subject, const Instance& instance, const Specimen& specimen,
                            const Context& context) {
  const ComparisonHandle comparison(instance);
  MadeUpStudy study(subject, comparison, specimen, context);
  const std::vector<Outcome> a = study.outcomes(1, context);
  const std::vector<Outcome> b = study.outcomes(2, context);
  std::vector<double> numbers;
  for (const auto& [first, second] : {std::pair{&a, &b}, {&b, &a}, {&a, &a}}) {
    const Difference found = comparison.compare(study.design(), *first, *second, context);
    numbers.insert(numbers.end(), {found.value, std::isnan(found.p) ? (found.distinct ? 0 : 1) : found.p});
  }
  return numbers;
}

/// Asks for a plan on grouped rows and on timed rows. The handle validates it. The component may refuse such rows.
template <class Method>
void check_plan(const Subject& subject) {
  for_each_case(subject, [&](const Instance& instance, const Specimen& original) {
    const Call call(subject.services);
    const Instance loss = subject.services.catalog->configure("loss", defaults::counting_loss, call);
    for (const bool timed : {false, true}) {
      Specimen specimen = original;
      timed ? specimen.add_times() : specimen.add_groups();
      const Splits splits = call.context().split("", 1, specimen.rows());
      try {
        std::ignore = Method(instance).plan({specimen.rows(), splits, false, as_loss(loss), 0.95}, call);
      } catch (const InvalidInput&) {
        continue;
      }
    }
  });
}

}  // namespace

CheckSuite estimator_suite() {
  return {estimate,
          {judging("interval", estimate,
                   [](const Instance& /*estimator*/, std::span<const double> found) {
                     expect((std::isnan(found[1]) && std::isnan(found[2])) ||
                                (found[1] <= found[0] && found[0] <= found[2] && found[1] < found[2]),
                            "its interval is empty, or does not hold its estimate");
                   }),
           {"plan", check_plan<EstimatorHandle>}}};
}

CheckSuite comparison_suite() {
  return {compare,
          {judging("symmetry", compare,
                   [](const Instance& /*comparison*/, std::span<const double> found) {
                     expect(std::abs(found[0] + found[2]) < 1e-9 && std::abs(found[1] - found[3]) < 1e-9,
                            "swapping the models must negate the difference and keep p");
                     expect(found[4] == 0 && found[5] > 0.5, "it tells a model from itself");
                   }),
           {"plan", check_plan<ComparisonHandle>}}};
}

}  // namespace foldwise
