// Holds a model to what it declares that it takes, with the most awkward columns that the host may then give it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pipeline/outputs.hpp"
#include "validator/model_trials.hpp"

namespace foldwise {
namespace {

/// Changes made-up rows of four columns. The test rows are told apart so that they can have what training lacks.
using Alteration = std::function<void(Specimen& specimen, bool is_test)>;

void set_column(Specimen& specimen, Index column, const std::function<double(Index row, double value)>& cell) {
  for (Index row = 0; row < specimen.matrix().rows; ++row) {
    double& value = specimen.features[row * specimen.columns + column];
    value = cell(row, value);
  }
}

/// On such rows it must fit and give sound predictions, and the same ones after loading and through `path`.
void try_altered_rows(const Subject& subject, const Alteration& alter) {
  const Call call(subject.services);
  for (const Index classes : class_counts_of(subject.component.description())) {
    Specimen training(600, 4, classes);
    Specimen test = fresh_rows(training);
    alter(training, false);
    alter(test, true);
    const std::vector<Instance> instances = subject.instances(training);
    const Outputs outputs = declared_outputs(subject.component, training);
    for (const Instance& model : instances) {
      const std::unique_ptr<Fitted> fitted = ModelHandle(model).fit(training.training(outputs), call);
      require_valid(predict(*fitted, test, outputs, call).view(), test.matrix().rows, classes, outputs);
      if (subject.component.offers(FW_MODEL_STATE)) expect_same_after_loading(model, *fitted, test, call);
    }
    expect_plain_path(subject, std::vector<ModelHandle>(instances.begin(), instances.end()), training, test,
                      shortcut_outputs(subject.component, training));
  }
}

/// Some gaps, nothing but gaps in training, and gaps only in the test rows. The first test row has no value at all.
void check_gaps(const Subject& subject) {
  subject.needs(can::gaps, "gaps");
  try_altered_rows(subject, [](Specimen& specimen, bool is_test) {
    set_column(specimen, 0, [&](Index row, double value) { return is_test && row % 3 == 0 ? undefined : value; });
    set_column(specimen, 1, [](Index row, double value) { return row % 4 == 0 ? undefined : value; });
    set_column(specimen, 2, [&](Index row, double value) { return is_test && row % 2 == 1 ? value : undefined; });
    set_column(specimen, 3, [](Index row, double value) { return row % 50 == 0 ? undefined : value; });
  });
}

/// Three levels, more than a byte can number, and only one. With gaps, the last column has no level at all.
void check_categories(const Subject& subject) {
  subject.needs(can::categories, "categories");
  const bool gaps = subject.component.has(can::gaps);
  try_altered_rows(subject, [gaps](Specimen& specimen, bool is_test) {
    const auto code = [&](Index row, Index level) {
      return gaps && is_test && row % 5 == 0 ? undefined : static_cast<double>(level);
    };
    set_column(specimen, 0, [&](Index row, double value) { return code(row, value < -0.5 ? 1 : value < 0.5 ? 2 : 0); });
    set_column(specimen, 1, [&](Index row, double /*value*/) { return code(row, 7 * row % 300); });
    set_column(specimen, 2, [&](Index row, double /*value*/) { return code(row, 0); });
    specimen.declare_category(0, 3);
    specimen.declare_category(1, 300);
    specimen.declare_category(2, 1);
    if (!gaps) return;
    set_column(specimen, 3, [](Index /*row*/, double /*value*/) { return undefined; });
    specimen.declare_category(3, 0);
  });
}

/// Large numbers, small ones, a large offset, and a column that is constant in training alone.
void check_unscaled(const Subject& subject) {
  subject.needs(can::unscaled, "unscaled");
  try_altered_rows(subject, [](Specimen& specimen, bool is_test) {
    set_column(specimen, 0, [](Index /*row*/, double value) { return 1e12 * value; });
    set_column(specimen, 1, [](Index /*row*/, double value) { return 1e-9 * value; });
    set_column(specimen, 2, [](Index /*row*/, double value) { return 1.7e9 + 1e4 * value; });
    set_column(specimen, 3, [&](Index /*row*/, double value) { return is_test ? 1e6 * value : 42; });
  });
}

/// All that `fit` and then `path` predict for the specimen's own rows.
std::vector<double> answers_to(const ModelHandle& model, const TrainingSet& training, const Specimen& specimen,
                               const Context& context) {
  std::vector<double> numbers = numbers_of(predict(*model.fit(training, context), specimen, training.outputs, context));
  ShortcutCells cells(1);
  ModelHandle::path({&model, 1}, training, specimen.matrix(), keep_in(cells, 1), context);
  for (const double number : numbers_of(cells[0].value_or(PredictionStore()))) numbers.push_back(number);
  return numbers;
}

void check_scattered_rows(const Subject& subject) {
  subject.needs(can::scattered_rows, "scattered_rows");
  for_each_case(subject, [&](const Instance& model, Specimen& specimen) {
    Indices backwards = first_indices(specimen.matrix().rows);
    std::reverse(backwards.begin(), backwards.end());
    const Specimen reversed = specimen.subset(backwards);
    std::vector<const double*> row_values;
    for (const Index row : backwards) row_values.push_back(reversed.matrix().row(row).data());

    const TrainingSet together = specimen.training(shortcut_outputs(subject.component, specimen));
    TrainingSet scattered = together;
    scattered.features.values = nullptr;
    scattered.row_values = row_values;
    const Call call(subject.services);
    expect(disagreement(answers_to(ModelHandle(model), together, specimen, call),
                        answers_to(ModelHandle(model), scattered, specimen, call)) == 0,
           "it predicts differently when its training rows are scattered; read each one through TrainingSet::row");
  });
}

void check_portfolio(const Subject& subject) {
  if (!subject.component.offers(FW_MODEL_PORTFOLIO)) throw Skip{"it has no portfolio"};
  const Call call(subject.services);
  const SearchSpace search(subject.component, parse_spec(subject.spec));
  for (const Index classes : class_counts_of(subject.component.description())) {
    for (const auto& [rows, columns] : {std::pair<Index, Index>{1, 0}, {90, 4}, {50, 20'000}, {10'000'000, 50}}) {
      const DataSummary summary = summary_of(rows, columns, classes);
      const std::vector<Setting> first = search.grid(&summary, call).settings;
      const std::vector<Setting> second = search.grid(&summary, call).settings;
      expect(std::ranges::equal(first, second, {}, setting_key, setting_key),
             "it gave two different portfolios for the same data");
      for (const Setting& setting : first) configure(subject.component, setting, call);
    }
  }
}

/// A model may refuse a loss, but must not crash on one or predict nonsense. The targets suit the domain of any of
/// them.
void check_losses(const Subject& subject) {
  if (!subject.component.has(can::regression)) throw Skip{"only losses for numbers have objectives"};
  Specimen specimen(120, 4, 0);
  for (double& target : specimen.targets) target = std::exp(target / 2);
  const Instance model = subject.instances(specimen).front();
  for (const Component& loss : subject.services.catalog->components()) {
    if (!loss.offers(FW_LOSS_OBJECTIVE)) continue;
    try {
      specimen.loss = subject.loss(loss.name());
      const PredictionStore predictions = fit_and_predict(model, specimen, specimen, {}, Call(subject.services));
      require_valid(predictions.view(), specimen.matrix().rows, 0, {});
    } catch (const InvalidInput&) {
      continue;
    } catch (const Failure& fault) {
      throw Failure(fmt::format("under the loss {}, {}", loss.name(), fault.what()));
    }
  }
}

}  // namespace

std::vector<Check> capability_checks() {
  return {{"gaps", check_gaps},           {"categories", check_categories},
          {"unscaled", check_unscaled},   {"scattered-rows", check_scattered_rows},
          {"portfolio", check_portfolio}, {"losses", check_losses}};
}

}  // namespace foldwise
