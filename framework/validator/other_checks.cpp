// The checks of losses, splitters, criteria, estimators, comparisons and generators.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "defaults.hpp"
#include "engine/outputs.hpp"
#include "registry/handles.hpp"
#include "registry/splitting.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

/// A check that looks at what an exercise gives in each case.
Check judging(const char* name, const Exercise& exercise,
              const std::function<void(const Instance&, std::span<const double>)>& judge) {
  return {name, [=](const Subject& subject) {
            for_each_case(subject, [&](const Instance& instance, Specimen& specimen) {
              judge(instance, exercise(subject, instance, specimen, Call(subject.services)));
            });
          }};
}

std::vector<double> evaluate(const Subject& subject, const Instance& loss, const Specimen& specimen,
                             const Context& context) {
  const Rows rows = specimen.rows();
  const PredictionStore predictions = specimen.predictions(first_indices(rows.count()), 1);
  PredictionStore lent = predictions;
  std::vector<double> values(subject.component.has(can::per_set) ? 1 : rows.count(), undefined);
  as_loss(loss).evaluate(rows, lent.view(), values, context);
  expect(lent.values == predictions.values && lent.scores == predictions.scores &&
             lent.probabilities == predictions.probabilities,
         "it wrote to the predictions");
  return values;
}

Syllabus loss_syllabus() {
  const auto in_range = [](const Instance& loss, std::span<const double> values) {
    const Range range = as_loss(loss).range();
    for (const double value : values)
      expect(value >= range.low && value <= range.high,
             fmt::format("it gave {}, outside its range of {} to {}", value, range.low, range.high));
  };
  const auto unit_weights = [](const Subject& subject) {
    for_each_case(subject, [&](const Instance& loss, Specimen& specimen) {
      const std::vector<double> without = evaluate(subject, loss, specimen, Call(subject.services));
      specimen.weights.assign(specimen.targets.size(), 1);
      expect(disagreement(without, evaluate(subject, loss, specimen, Call(subject.services))) < 1e-9,
             "weights of 1 changed its value");
    });
  };
  const auto rule = [](const Subject& subject) {
    if (!subject.component.offers(FW_LOSS_RULE)) throw Skip{"it has no decision rule"};
    for_each_case(subject, [&](const Instance& loss, Specimen& specimen) {
      PredictionStore predictions = specimen.predictions(first_indices(specimen.rows().count()), 1);
      if (specimen.class_count > 0)
        apply_rule(as_loss(loss), {specimen.rows().class_names, specimen.rows().class_shares()}, predictions,
                   Call(subject.services));
    });
  };
  return {evaluate, {judging("range", evaluate, in_range), {"unit-weights", unit_weights}, {"decision-rule", rule}}};
}

/// `keeps(specimen, training row, test row)` must hold for every such pair.
void check_pairs(const Subject& subject, const std::function<void(Specimen&)>& prepare,
                 const std::function<bool(const Specimen&, Index, Index)>& keeps, const char* fault) {
  for_each_case(subject, [&](const Instance& splitter, Specimen& specimen) {
    prepare(specimen);
    for (const Split& split : draw_splits(splitter, specimen.rows(), Call(subject.services))) {
      for (const Index training : split.training_rows(specimen.rows().count())) {
        expect(std::all_of(split.test.begin(), split.test.end(),
                           [&](Index test) { return keeps(specimen, training, test); }),
               fault);
      }
    }
  });
}

void add_groups(Specimen& specimen) {
  for (Index row = 0; row < specimen.rows().count(); ++row) specimen.groups.push_back(row * 7 % 30);
}

std::vector<double> split_numbers(const Subject& subject, const Instance& splitter, const Specimen& specimen,
                                  const Context& context) {
  Specimen grouped = specimen;
  add_groups(grouped);
  Rows rows = specimen.rows();
  if (subject.component.has(can::groups)) rows.groups = grouped.groups;
  const fw_rows c_rows = bridge::to_c(rows);
  std::vector<double> numbers;
  for (const Split& split : bridge::collect_splits(context.c(), [&](const fw_split_sink* sink) {
         return subject.component.query<fw_splitter>(FW_SPLITTER)->split(splitter.c(), context.c(), &c_rows, sink);
       })) {
    numbers.insert(numbers.end(), split.test.begin(), split.test.end());
    if (split.training) numbers.insert(numbers.end(), split.training->begin(), split.training->end());
  }
  return numbers;
}

Syllabus splitter_syllabus() {
  const auto sound = [](const Subject& subject) {
    const auto prepare = [&](Specimen& specimen) {
      subject.component.has(can::groups) ? add_groups(specimen) : void();
    };
    check_pairs(
        subject, prepare, [](const Specimen&, Index training, Index test) { return training != test; },
        "a row is on both sides");
  };
  const auto groups = [](const Subject& subject) {
    subject.needs(can::groups, "groups");
    check_pairs(
        subject, add_groups, [](const Specimen& rows, Index a, Index b) { return rows.groups[a] != rows.groups[b]; },
        "a group is on both sides of a split");
  };
  const auto times = [](const Subject& subject) {
    subject.needs(can::times, "times");
    const auto prepare = [](Specimen& specimen) {
      for (Index row = 0; row < specimen.rows().count(); ++row)
        specimen.times.push_back(static_cast<double>(row * 37 % 60));
    };
    check_pairs(
        subject, prepare, [](const Specimen& rows, Index a, Index b) { return rows.times[a] <= rows.times[b]; },
        "it trains on a row that is later than a test row");
  };
  const auto one_row = [](const Subject& subject) {
    for_each_case(subject, [&](const Instance& splitter, Specimen& specimen) {
      try {
        draw_splits(splitter, specimen.subset(Indices{0}).rows(), Call(subject.services));
      } catch (const InvalidInput&) {
        return;
      }
    });
  };
  return {split_numbers, {{"splits", sound}, {"groups", groups}, {"times", times}, {"one-row", one_row}}};
}

/// A candidate with every standard fact, one with fewer parameters, and one with only the host's facts.
std::vector<double> rate(const Subject& /*subject*/, const Instance& criterion, const Specimen& specimen,
                         const Context& context) {
  std::vector<double> values;
  for (const bool classes : {false, true}) {
    Candidates candidates{.loss = defaults::loss(classes), .class_count = classes ? 2 : 0};
    for (const double size : {5.0, 2.0, 0.0}) {
      NamedNumbers& facts = candidates.facts.emplace_back(
          NamedNumbers{{FW_FACT_ROWS, 120},
                       {FW_FACT_TRAINING_ERROR, 0.3 - size / 50 + specimen.features[0] / 100},
                       {FW_FACT_LOSS_LOW, 0},
                       {FW_FACT_LOSS_HIGH, classes ? 1 : infinity}});
      if (size == 0) continue;
      facts.insert(facts.end(), {{FW_FACT_EFFECTIVE_PARAMETERS, size},
                                 {FW_FACT_PARAMETERS, size + 1},
                                 {FW_FACT_LOG_LIKELIHOOD, size - 70},
                                 {FW_FACT_LOG_EVIDENCE, -75},
                                 {FW_FACT_TAKEUCHI_TRACE, size},
                                 {FW_FACT_NOISE_VARIANCE, 0.25},
                                 {FW_FACT_VC_DIMENSION, size},
                                 {FW_FACT_HYPOTHESES, 10 * size}});
    }
    for (const Rating& rating : CriterionHandle(criterion).rate(candidates, context)) {
      values.insert(values.end(), {rating.value, rating.reason.empty() ? 0.0 : 1.0});
    }
  }
  return values;
}

Syllabus criterion_syllabus() {
  return {rate, {judging("value-or-reason", rate, [](const Instance& /*criterion*/, std::span<const double> values) {
            for (std::size_t at = 0; at < values.size(); at += 2)
              expect(!std::isnan(values[at]) || values[at + 1] == 1, "it gave neither a value nor a reason");
          })}};
}

/// Made-up outcomes of two models, on the first design that the planner accepts.
class Trial {
 public:
  Trial(const Subject& subject, const Planner& planner, const Specimen& specimen, const Context& context)
      : specimen_(specimen) {
    std::string refusal;
    for (const std::string& spec : {defaults::outer_split(120, 120, false), defaults::sample("0.5")}) {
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
  Trial trial(subject, estimator, specimen, context);
  const Estimate found = estimator.estimate(trial.design(), trial.outcomes(1, context), context);
  return {found.value, found.low, found.high, found.standard_error};
}

Syllabus estimator_syllabus() {
  return {estimate, {judging("interval", estimate, [](const Instance& /*estimator*/, std::span<const double> found) {
            expect(std::isfinite(found[0]), "it gave no estimate");
            expect((std::isnan(found[1]) && std::isnan(found[2])) ||
                       (found[1] <= found[0] && found[0] <= found[2] && found[1] < found[2]),
                   "its interval is empty, or does not hold its estimate");
            expect(!(found[3] < 0), "its standard error is negative");
          })}};
}

/// The difference and p of a against b, of b against a, and of a against itself.
std::vector<double> compare(const Subject& subject, const Instance& instance, const Specimen& specimen,
                            const Context& context) {
  const ComparisonHandle comparison(instance);
  Trial trial(subject, comparison, specimen, context);
  const std::vector<Outcome> a = trial.outcomes(1, context);
  const std::vector<Outcome> b = trial.outcomes(2, context);
  std::vector<double> numbers;
  for (const auto& [first, second] : {std::pair{&a, &b}, {&b, &a}, {&a, &a}}) {
    const Difference found = comparison.compare(trial.design(), *first, *second, context);
    numbers.insert(numbers.end(), {found.value, std::isnan(found.p) ? (found.distinct ? 0 : 1) : found.p});
  }
  return numbers;
}

Syllabus comparison_syllabus() {
  return {compare, {judging("symmetry", compare, [](const Instance& /*comparison*/, std::span<const double> found) {
            expect(found[1] >= 0 && found[1] <= 1, "its p is outside 0 to 1");
            expect(std::abs(found[0] + found[2]) < 1e-9 && std::abs(found[1] - found[3]) < 1e-9,
                   "swapping the models must negate the difference and keep p");
            expect(found[4] == 0 && found[5] > 0.5, "it tells a model from itself");
          })}};
}

/// The targets, then the truth.
std::vector<double> draw(const Subject& /*subject*/, const Instance& instance, const Specimen& /*specimen*/,
                         const Context& context) {
  const GeneratorHandle generator(instance);
  const Shape shape = generator.shape();
  constexpr Index rows = 2000;
  std::vector<double> features(rows * shape.column_count, undefined);
  std::vector<double> numbers(rows * (1 + shape.truth_width()), undefined);
  generator.draw(features, std::span(numbers).first(rows), context);
  generator.truth({features.data(), rows, shape.column_count}, std::span(numbers).subspan(rows), context);
  return numbers;
}

/// The targets must scatter about the stated truth as it says, to within six standard errors.
void judge_draws(const Instance& generator, std::span<const double> numbers) {
  const Shape shape = GeneratorHandle(generator).shape();
  const Index rows = std::ssize(numbers) / (1 + shape.truth_width());
  const Matrix truth{numbers.data() + rows, rows, shape.truth_width()};
  const std::span<const double> probabilities = numbers.subspan(shape.class_count > 0 ? rows : numbers.size());
  require_valid({shape.class_count, numbers.first(rows), {}, probabilities}, rows, shape.class_count, {});
  double excess = 0;
  double variance = 0;
  for (Index row = 0; row < rows; ++row) {
    const double mean = truth(row, 0);
    excess += (shape.class_count == 0 ? numbers[row] : numbers[row] == 0 ? 1 : 0) - mean;
    variance += shape.class_count == 0 ? truth(row, 1) : mean * (1 - mean);
  }
  expect(std::abs(excess) <= 6 * std::sqrt(variance) + 1e-6, "its draws do not follow its stated truth");
}

}  // namespace

Syllabus syllabus_of(const std::string& kind) {
  if (kind == "loss") return loss_syllabus();
  if (kind == "splitter") return splitter_syllabus();
  if (kind == "criterion") return criterion_syllabus();
  if (kind == "estimator") return estimator_syllabus();
  if (kind == "comparison") return comparison_syllabus();
  return kind == "generator" ? Syllabus{draw, {judging("truth", draw, judge_draws)}} : Syllabus{};
}

}  // namespace foldwise
