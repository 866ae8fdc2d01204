// A wrapper of XGBoost. It takes gaps, categories and unscaled numbers as they are, fits to the study's loss, searches
// a portfolio, scores every number of trees from one fit, and can be saved and cancelled.
#include <map>
#include <numeric>

#include "objective.hpp"

namespace example {

class FittedXgboost final : public Fitted {
 public:
  FittedXgboost(Booster booster, std::vector<char> is_category)
      : booster_(std::move(booster)), is_category_(std::move(is_category)) {}

  [[nodiscard]] Handle matrix_of(const Matrix& features) const {
    return make_matrix(features, features.rows, is_category_);
  }

  void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
    predict_with(0, matrix_of(features), out);
  }

  /// From the first `rounds` rounds, or from all if that is 0.
  void predict_with(Index rounds, const Handle& matrix, const PredictionBuffers& out) {
    const std::span<const float> found = booster_.predict(matrix, rounds);
    const Index width = out.class_count > 2 ? out.class_count : 1;
    if (std::ssize(found) != out.count() * width) throw Failure("XGBoost gave the wrong number of predictions");
    for (Index row = 0; row < out.count(); ++row) {
      if (out.class_count == 0) {
        out.values[row] = found[row];
      } else {
        put_classes(found.subspan(row * width, width), out.slice(row, 1));
      }
    }
  }

  void save(ByteWriter& state) const override {
    state.write(is_category_);
    state.write(booster_.bytes());
  }

 private:
  /// For two classes, XGBoost gives the probability of the second alone. Single precision can round one to 0 or 1.
  static void put_classes(std::span<const float> found, const PredictionBuffers& out) {
    std::vector<double> shares(found.begin(), found.end());
    if (found.size() == 1) shares.insert(shares.begin(), 1 - shares[0]);
    for (double& share : shares) share = std::max(share, 1e-8);
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    out.values[0] = static_cast<double>(std::max_element(shares.begin(), shares.end()) - shares.begin());
    for (std::size_t label = 0; label < out.probabilities.size(); ++label)
      out.probabilities[label] = shares[label] / total;
  }

  Booster booster_;
  std::vector<char> is_category_;
};

class Xgboost final : public Model {
 public:
  static Description describe() {
    const Range share{.low = 0, .high = 1, .excludes_low = true};
    const auto whole = ParameterType::integer;
    return {
        .name = "example.xgboost",
        .summary = "Gradient boosting by XGBoost",
        .capabilities = can::regression | can::classification | can::weights | can::probabilities | can::gaps |
                        can::categories | can::unscaled | can::scattered_rows,
        .parameters = {
            {.name = "depth",
             .summary = "The most cuts from a root to a leaf",
             .type = whole,
             .range = {1, 16},
             .default_value = "6",
             .simpler = Simpler::lower},
            {.name = "rate", .summary = "The share of each tree that is added", .range = share, .default_value = "0.1"},
            {.name = "features",
             .summary = "The share of the columns that a tree sees",
             .range = share,
             .default_value = "1"},
            {.name = "rows",
             .summary = "The share of the rows that a tree sees",
             .range = share,
             .default_value = "0.8"},
            {.name = "trees",
             .summary = "The rounds of boosting",
             .type = whole,
             .range = {1, 100'000},
             .default_value = "100",
             .simpler = Simpler::lower}}};
  }

  /// Deep trees pay only where there are rows to fill their leaves.
  static std::vector<std::string> portfolio(const DataSummary& data) {
    const std::string trees = ":trees=25,50,100,200,400";
    std::vector<std::string> entries{"depth=2:rate=0.15" + trees, "depth=5:rate=0.06:features=0.5" + trees};
    if (data.rows >= 2'000) entries.push_back("depth=8:rate=0.06:features=0.8" + trees);
    return entries;
  }

  explicit Xgboost(const Setting& setting)
      : trees_(setting.integer("trees")),
        options_{{"max_depth", setting.text("depth")},
                 {"eta", setting.text("rate")},
                 {"colsample_bytree", setting.text("features")},
                 {"subsample", setting.text("rows")}} {}

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override {
    return std::make_unique<FittedXgboost>(train(training, context));
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& /*context*/) const override {
    ByteReader in(state.bytes);
    std::vector<char> is_category = in.read_vector<char>();
    ByteReader::require(std::ssize(is_category) == state.column_count);
    Booster booster;
    booster.load(in.read_text());
    return std::make_unique<FittedXgboost>(std::move(booster), std::move(is_category));
  }

  /// A model of fewer trees is the start of one of more, so settings that differ in nothing else share one fit.
  static void path(std::span<const Xgboost* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& put, const Context& context) {
    std::map<Options, const Xgboost*> longest;
    for (const Xgboost* model : models) {
      const Xgboost*& known = longest[model->options_];
      if (known == nullptr || known->trees_ < model->trees_) known = model;
    }
    PredictionStore predictions = PredictionStore::with_room(test.rows, training.rows.class_count(), training.outputs);
    for (const auto& [options, model] : longest) {
      FittedXgboost fitted = model->train(training, context);
      const Handle matrix = fitted.matrix_of(test);
      for (Index setting = 0; setting < std::ssize(models); ++setting) {
        if (models[setting]->options_ != options) continue;
        fitted.predict_with(models[setting]->trees_, matrix, predictions.buffers());
        put(setting, 0, predictions.view());
      }
    }
  }

 private:
  using Options = std::map<std::string, std::string>;  ///< By XGBoost's names.

  [[nodiscard]] FittedXgboost train(const TrainingSet& training, const Context& context) const {
    if (training.columns.empty()) throw Failure("XGBoost needs at least one feature");
    std::vector<char> is_category;
    for (const Column* column : training.columns) is_category.push_back(column->level_count > 0 ? 1 : 0);
    const Handle matrix = make_matrix(training, training.features.rows, is_category);
    set_field(matrix, "label", training.rows.targets);
    if (!training.rows.weights.empty()) set_field(matrix, "weight", training.rows.weights);

    Booster booster(matrix.get());
    booster.set("tree_method", "hist");
    booster.set("seed", std::to_string(context.seed() >> 40U));
    booster.set("seed_per_iteration", "1");  // Otherwise it draws from a generator that the thread's other fits share.
    for (const auto& [name, value] : options_) booster.set(name.c_str(), value);
    const Objective objective(training);
    objective.configure(booster);
    for (Index round = 0; round < trees_; ++round) {
      context.throw_if_cancelled();
      objective.add_round(booster, matrix, round);
    }
    return {std::move(booster), std::move(is_category)};
  }

  Index trees_;
  Options options_;
};

}  // namespace example

FOLDWISE_PLUGIN(example::Xgboost)
