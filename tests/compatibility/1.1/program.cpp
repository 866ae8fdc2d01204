// An application written against version 1.1, with a step, a search, a blend and a model of its own. It prints numbers
// that can be worked out by hand.
#include <foldwise/blend.hpp>
#include <foldwise/foldwise.hpp>
#include <foldwise/host/input_table.hpp>
#include <foldwise/search.hpp>
#include <foldwise/standard_errors.hpp>
#include <foldwise/step.hpp>
#include <iostream>

using namespace foldwise;

struct Squares : ColumnStep<Squares> {
  static Description describe() {
    return {.name = "squares", .capabilities = can::regression | can::on_numbers | can::unscaled | can::gaps};
  }
  static std::array<double, 1> learn(const std::vector<double>& /*cells*/, const Rows& /*rows*/) { return {1}; }
  static double apply(double cell, const std::array<double, 1>& factor) { return factor[0] * cell * cell; }
};

struct LastListed : Search {
  struct Run : SearchRun {
    std::vector<Proposal> ask(const Context& /*context*/) override { return std::exchange(batch, {}); }
    void tell(const Proposal& /*proposal*/, const Matrix& /*errors*/, const Context& /*context*/) override {}

    std::vector<Proposal> batch;
  };

  static Description describe() { return {.name = "last"}; }
  [[nodiscard]] Forecast forecast(const Domain& domain) const override {
    return {.candidates = 1, .fits = domain.split_count};
  }
  [[nodiscard]] std::unique_ptr<SearchRun> start(const Domain& domain, const Context& /*context*/) const override {
    auto run = std::make_unique<Run>();
    run->batch = {{.points = {Point{domain.dimensions[0].at(1)}}, .splits = first_indices(domain.split_count)}};
    return run;
  }
};

struct EqualWeights : Blend {
  static Description describe() { return {.name = "equal", .capabilities = can::regression}; }
  [[nodiscard]] std::vector<double> weigh(const BlendMembers& members, const Context& /*context*/) const override {
    return std::vector(members.predictions.size(), 1 / static_cast<double>(members.predictions.size()));
  }
};

/// Predicts the values of a side column.
struct Echo : Model {
  struct Column : Fitted {
    void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& /*context*/) override {
      const Matrix::Sides::View cells = features.sides.named("guess");
      for (Index row = 0; row < features.rows; ++row) predictions.values[row] = cells[row];
    }
  };

  static Description describe() {
    return {.name = "echo",
            .capabilities = can::regression | can::categories,
            .parameters = {{.name = "of", .type = ParameterType::column}}};
  }
  explicit Echo(const Setting& /*setting*/) {}
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& /*training*/,
                                            const Context& /*context*/) const override {
    return std::make_unique<Column>();
  }
};

int main() {
  Registry registry({.pin_blas = true});
  registry.add<Squares, LastListed, EqualWeights, Echo>();
  std::vector<double> x;
  std::vector<int> y;
  std::vector<float> guess;
  for (int row = 0; row < 40; ++row) {
    x.push_back(row % 10 + 0.0);
    y.push_back(row % 10 * (row % 10));
    guess.push_back(static_cast<float>(y.back() + 3));
  }
  InputTable table("the squares");
  table.add_numbers("x", 40, x.data());
  table.add_numbers("y", 40, y.data());
  table.add_numbers("guess", 40, guess.data());

  // The linear model is exact and the guess is 3 too high, so their mean is 1.5 too high.
  const StudyOptions options{.models = {"linear", "echo:of=guess", "equal"},
                             .split = "kfold:k=4",
                             .steps = {"squares:for=linear"},
                             .effort = StudyOptions::Effort::quick};
  const Dataset data = read_dataset(table, registry.roles_for(options, {.target = "y"}));
  const CompareResult explained = explain(registry, data, options);
  for (int model = 0; model < 3; ++model) std::cout << std::round(100 * explained.models[model].error) / 100 << ' ';
  const CompareResult::Explanation explanation = explained.explanation.value_or(CompareResult::Explanation{});
  std::cout << explained.models[2].members[0].second << ' ' << explained.best_set[0] << ' '
            << explanation.importance[0].feature << ' ' << list_splits(registry, data, options).splits.size() << ' ';

  const FitResult fitted = fit(
      registry, data, {.models = {"ridge:lambda=0,1e-9"}, .steps = {"squares"}, .search = "last", .intervals = true});
  if (!fitted.model || !succeeded(fitted)) return 1;
  const SavedModel model = SavedModel::from_bytes(registry, fitted.model->bytes());
  const SavedModel::About about = model.inspect();
  const double twelve = 12;
  std::cout << about.format << ' ' << about.model.setting.real("lambda") << ' ' << about.model.steps[0].name << ' '
            << std::round(model.predict({&twelve, 1, 1}, {.names = {"x"}, .interval = 0.8}).high[0]) << ' '
            << std::round(predict(model, table).values[3]) << '\n';
}
