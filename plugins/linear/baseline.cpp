#include "baseline.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "best_constant.hpp"
#include "core/decision.hpp"
#include "core/facts.hpp"
#include "core/label_covariance.hpp"
#include "core/selection.hpp"

namespace foldwise::linear {
namespace {

/// The logarithms of the classes' shares, or for two classes the log-odds.
std::vector<double> scores_of(const std::vector<double>& shares) {
  std::vector<double> scores;
  for (const double share : shares) scores.push_back(std::max(std::log(share), -absent_class_gap));
  return scores.size() == 2 ? std::vector{scores[1] - scores[0]} : scores;
}

ConstantDecision usual_decision(const std::vector<double>& shares) {
  std::vector<double> scores = scores_of(shares);
  return {static_cast<double>(choose_class(scores, std::ssize(shares))), scores.front()};
}

/// The same prediction for every row: a number, or the probability of each class. A `decision` replaces the label and
/// the score that those probabilities would give.
class ConstantFit : public Fitted {
 public:
  explicit ConstantFit(std::vector<double> constants, std::optional<ConstantDecision> decision = {},
                       NamedNumbers facts = {})
      : constants_(std::move(constants)), decision_(decision), facts_(std::move(facts)) {}

  void predict(const Matrix& /*features*/, const PredictionBuffers& predictions, const Context& /*context*/) override {
    fill(predictions);
  }

  void fill(const PredictionBuffers& predictions) const {
    const Index classes = predictions.class_count;
    if (classes == 0) return std::fill(predictions.values.begin(), predictions.values.end(), constants_[0]);
    const ConstantDecision decision = decision_.value_or(usual_decision(constants_));
    std::fill(predictions.values.begin(), predictions.values.end(), decision.label);
    repeat(classes == 2 ? std::vector{decision.score} : scores_of(constants_), predictions.scores);
    repeat(constants_, predictions.probabilities);
  }

  [[nodiscard]] NamedNumbers facts() const override { return facts_; }

  [[nodiscard]] NamedNumbers coefficients() const override {
    return constants_.size() == 1 ? NamedNumbers{{"intercept", constants_[0]}} : NamedNumbers{};
  }

  void save(ByteWriter& state) const override {
    state.write(constants_);
    if (decision_) state.write(std::vector{decision_->label, decision_->score});
  }

 private:
  static void repeat(const std::vector<double>& pattern, std::span<double> destination) {
    for (auto next = destination.begin(); next != destination.end();) {
      next = std::copy(pattern.begin(), pattern.end(), next);
    }
  }

  std::vector<double> constants_;
  std::optional<ConstantDecision> decision_;
  NamedNumbers facts_;
};

/// Weighted sums of the targets, or of each class's indicator, from which rows can be taken out again.
class TargetSums {
 public:
  explicit TargetSums(const Rows& rows)
      : rows_(&rows), sums_(std::max<Index>(rows.class_count(), 1)), class_sizes_(rows.class_count()) {
    for (Index row = 0; row < rows.count(); ++row) add(row, 1);
  }

  void remove(Index row) { add(row, -1); }
  [[nodiscard]] double weight() const { return static_cast<double>(weight_); }

  /// The means, after adding `shrink` rows whose target is 0, or which are spread evenly over the classes.
  [[nodiscard]] std::vector<double> shrunken_means(double shrink) const {
    if (class_sizes_.empty()) return {static_cast<double>(sums_[0] / (weight_ + shrink))};
    std::vector<double> shares(sums_.size());
    for (std::size_t label = 0; label < shares.size(); ++label) {
      const long double sum = class_sizes_[label] == 0 ? 0 : std::max(sums_[label], 0.0L);
      shares[label] = static_cast<double>((sum + shrink / std::ssize(shares)) / (weight_ + shrink));
    }
    return shares;
  }

 private:
  void add(Index row, Index copies) {
    const long double weight = copies * rows_->weight(row);
    weight_ += weight;
    if (class_sizes_.empty()) {
      sums_[0] += weight * rows_->targets[row];
    } else {
      sums_[rows_->label(row)] += weight;
      class_sizes_[rows_->label(row)] += copies;
    }
  }

  const Rows* rows_;
  long double weight_ = 0;
  std::vector<long double> sums_;
  Indices class_sizes_;
};

}  // namespace

Description Baseline::describe() {
  return {
      .name = "baseline",
      .summary = "Ignores the features: predicts the mean, or the commonest class",
      .details =
          "For numbers, sum(y) / (n + shrink). For classes, the probabilities are the classes' shares, "
          "after `shrink` more rows are spread evenly over them. Criteria see the intercept-only model. The "
          "baseline that compare adds has constant=best.",
      .capabilities = can::regression | can::classification | can::weights | can::scores | can::probabilities,
      .parameters = {{.name = "shrink",
                      .summary = "Pseudo-count that shrinks the mean towards 0, or the class shares towards equal",
                      .range = at_least(0),
                      .default_value = "0",
                      .simpler = Simpler::higher},
                     {.name = "constant",
                      .summary = "Predict the mean, or the best constant for the loss, such as the median for absolute",
                      .type = ParameterType::choice,
                      .choices = "mean,best"}}};
}

Baseline::Baseline(const Setting& setting)
    : shrink_(setting.real("shrink")), follows_loss_(setting.has("constant") && setting.text("constant") == "best") {
  if (follows_loss_ && shrink_ > 0) throw InvalidInput("constant=best cannot be shrunk. Leave out one of the two.");
}

std::unique_ptr<Fitted> Baseline::fit(const TrainingSet& training, const Context& context) const {
  context.throw_if_cancelled();
  const Rows& rows = training.rows;
  const TargetSums sums(rows);
  std::vector<double> means = sums.shrunken_means(shrink_);
  std::optional<ConstantDecision> decision;
  if (follows_loss_ && training.loss) {
    if (rows.class_count() == 0) means[0] = best_number(*training.loss, rows, means[0], context);
    if (rows.class_count() > 0) decision = best_decision(*training.loss, rows, usual_decision(means), context);
  }
  if (!training.outputs.facts) return std::make_unique<ConstantFit>(means, decision);
  const double trace = sums.weight() / (sums.weight() + shrink_);
  NamedNumbers facts = rows.class_count() == 0 ? number_facts(rows, means[0], trace) : class_facts(rows, means, trace);
  add_vc_dimension(facts, 0, rows.class_count());
  return std::make_unique<ConstantFit>(means, decision, std::move(facts));
}

std::unique_ptr<Fitted> Baseline::load(const SavedState& state, const Context& /*context*/) const {
  ByteReader reader(state.bytes);
  std::vector<double> constants = reader.read_vector<double>();
  const std::vector<double> decided = reader.remaining() > 0 ? reader.read_vector<double>() : std::vector<double>();
  ByteReader::require(std::ssize(constants) == std::max<Index>(state.class_count, 1) && reader.remaining() == 0);
  for (const double constant : constants) {
    ByteReader::require(state.class_count == 0 ? std::isfinite(constant) : constant >= 0 && constant <= 1);
  }
  if (decided.empty()) return std::make_unique<ConstantFit>(std::move(constants));
  ByteReader::require(decided.size() == 2 && decided[0] >= 0 && decided[0] < static_cast<double>(state.class_count) &&
                      decided[0] == std::floor(decided[0]) && std::isfinite(decided[1]));
  return std::make_unique<ConstantFit>(std::move(constants), ConstantDecision{decided[0], decided[1]});
}

void Baseline::folds(std::span<const Baseline* const> models, const Folds& folds, const CellSink& cells,
                     const Context& context) {
  const Rows& rows = folds.data.rows;
  const TargetSums all(rows);
  for_each_split(std::ssize(folds.splits), context, [&](Index split) {
    const Indices& test = folds.splits[split].test;
    TargetSums training = all;
    for (const Index row : test) training.remove(row);
    if (training.weight() < least_training_share * all.weight()) return;
    PredictionStore store = PredictionStore::with_room(std::ssize(test), rows.class_count(), folds.data.outputs);
    for (Index setting = 0; setting < std::ssize(models); ++setting) {
      if (models[setting]->follows_loss_) continue;
      ConstantFit(training.shrunken_means(models[setting]->shrink_)).fill(store.buffers());
      cells(setting, split, store.view());
    }
  });
}

NamedNumbers Baseline::number_facts(const Rows& rows, double mean, double trace) const {
  std::vector<double> residuals(rows.targets.begin(), rows.targets.end());
  for (double& residual : residuals) residual -= mean;
  const std::vector<double> leverages(shrink_ == 0 ? rows.count() : 0, 1.0 / rows.count());
  NamedNumbers facts{{FW_FACT_EFFECTIVE_PARAMETERS, trace}};
  add_gaussian_facts(facts, rows, trace, residuals, leverages);
  return facts;
}

NamedNumbers Baseline::class_facts(const Rows& rows, const std::vector<double>& shares, double trace) const {
  const auto possible = std::count_if(shares.begin(), shares.end(), [](double share) { return share > 0; });
  const double parameters = trace * (possible - 1);
  NamedNumbers facts{{FW_FACT_EFFECTIVE_PARAMETERS, parameters}};
  if (!has_unit_weights(rows)) return facts;
  double log_likelihood = 0;
  for (Index row = 0; row < rows.count(); ++row) log_likelihood += std::log(shares[rows.label(row)]);
  facts.emplace_back(FW_FACT_PARAMETERS, parameters);
  facts.emplace_back(FW_FACT_LOG_LIKELIHOOD, log_likelihood);
  // Unshrunken shares can match any distribution of the classes. The model is thus never wrong, and Takeuchi's trace
  // equals the number of parameters.
  if (shrink_ == 0) facts.emplace_back(FW_FACT_TAKEUCHI_TRACE, parameters);
  if (shrink_ == 0 && rows.class_count() == 2 && possible == 2) {
    // It is then logistic regression on an intercept alone.
    const auto count = static_cast<double>(rows.count());
    const double score = std::log(shares[1] / shares[0]);
    const double variance = 1 / (count * shares[0] * shares[1]);
    facts.emplace_back(FW_FACT_LABEL_COVARIANCE,
                       count * (shares[0] * RowInfluence{shares[1], score, variance, variance}.label_covariance() +
                                shares[1] * RowInfluence{-shares[0], score, variance, variance}.label_covariance()));
  }
  return facts;
}

}  // namespace foldwise::linear
