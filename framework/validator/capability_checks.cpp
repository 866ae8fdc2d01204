// Checks a model on the most awkward input that its declared capabilities allow, and checks its optional extensions.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pipeline/outputs.hpp"
#include "validator/model_trials.hpp"
#include "validator/sparse_specimen.hpp"

namespace foldwise {
namespace {

/// On such rows the model must fit and give valid predictions, and the same ones after loading and through `path`.
void try_altered_rows(const Subject& subject, const Alteration& alter) {
  const Call call(subject.services);
  for (const Index classes : class_counts_of(subject.component.description())) {
    Specimen training = subject.specimen(600, 4, classes);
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

/// Column 0 has gaps only in the test rows, column 1 some gaps, column 2 only gaps in training, and column 3 few gaps.
/// The first test row has no value at all.
void check_gaps(const Subject& subject) {
  subject.needs(can::gaps, "gaps");
  try_altered_rows(subject, [](Specimen& specimen, bool is_test) {
    specimen.set_column(0, [&](Index row, double value) { return is_test && row % 3 == 0 ? undefined : value; });
    specimen.set_column(1, [](Index row, double value) { return row % 4 == 0 ? undefined : value; });
    specimen.set_column(2, [&](Index row, double value) { return is_test && row % 2 == 1 ? value : undefined; });
    specimen.set_column(3, [](Index row, double value) { return row % 50 == 0 ? undefined : value; });
  });
}

/// Categories of 3 levels, of 300 (more than a byte can hold) and of 1. If it takes gaps, the last column has no level.
void check_categories(const Subject& subject) {
  subject.needs(can::categories, "categories");
  const bool gaps = subject.component.has(can::gaps);
  try_altered_rows(subject, [gaps](Specimen& specimen, bool is_test) {
    const auto code = [&](Index row, Index level) {
      return gaps && is_test && row % 5 == 0 ? undefined : static_cast<double>(level);
    };
    specimen.set_column(0, [&](Index row, double value) { return code(row, value < -0.5 ? 1 : value < 0.5 ? 2 : 0); });
    specimen.set_column(1, [&](Index row, double /*value*/) { return code(row, 7 * row % 300); });
    specimen.set_column(2, [&](Index row, double /*value*/) { return code(row, 0); });
    specimen.declare_category(0, 3);
    specimen.declare_category(1, 300);
    specimen.declare_category(2, 1);
    if (!gaps) return;
    specimen.set_column(3, [](Index /*row*/, double /*value*/) { return undefined; });
    specimen.declare_category(3, 0);
  });
}

/// Large numbers, small ones, a large offset, and a column that is constant in training alone.
void check_unscaled(const Subject& subject) {
  subject.needs(can::unscaled, "unscaled");
  try_altered_rows(subject, [](Specimen& specimen, bool is_test) {
    specimen.set_column(0, [](Index /*row*/, double value) { return 1e12 * value; });
    specimen.set_column(1, [](Index /*row*/, double value) { return 1e-9 * value; });
    specimen.set_column(2, [](Index /*row*/, double value) { return 1.7e9 + 1e4 * value; });
    specimen.set_column(3, [&](Index /*row*/, double value) { return is_test ? 1e6 * value : 42; });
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

/// A dense fit on dense test rows is the reference. Every other pairing of dense and sparse must match it, and so must
/// `path` on sparse rows.
void expect_dense_answers(const Subject& subject, std::span<const ModelHandle> models, const SparseSpecimen& training,
                          const SparseSpecimen& test) {
  const Call call(subject.services);
  const Outputs outputs = shortcut_outputs(subject.component, training.dense());
  const auto predict_sparse = [&](Fitted& fitted) {
    PredictionStore store = unfilled_predictions(test.matrix().rows, test.dense().class_count, outputs);
    fitted.predict(test.matrix(), store.buffers(), call);
    return store;
  };
  ShortcutCells cells(models.size());
  ModelHandle::path(models, training.training(outputs), test.matrix(), keep_in(cells, std::ssize(models)), call);
  for (std::size_t setting = 0; setting < models.size(); ++setting) {
    const std::unique_ptr<Fitted> dense = models[setting].fit(training.dense().training(outputs), call);
    const std::unique_ptr<Fitted> sparse = models[setting].fit(training.training(outputs), call);
    const PredictionStore plain = predict(*dense, test.dense(), outputs, call);
    expect_plain_answer(subject, predict_sparse(*dense), plain);
    expect_plain_answer(subject, predict_sparse(*sparse), plain);
    expect_plain_answer(subject, predict(*sparse, test.dense(), outputs, call), plain);
    if (cells[setting]) expect_plain_answer(subject, *cells[setting], plain);
  }
}

void check_sparse(const Subject& subject) {
  for_each_sparse_case(
      subject, [&](std::span<const Instance> instances, const SparseSpecimen& training, const SparseSpecimen& test) {
        expect_dense_answers(subject, std::vector<ModelHandle>(instances.begin(), instances.end()), training, test);
      });
}

void check_portfolio(const Subject& subject) {
  if (!subject.component.offers(FW_MODEL_PORTFOLIO)) throw Skip{"it has no portfolio"};
  const Call call(subject.services);
  const SearchSpace search(subject.component, subject.spec());
  for (const Index classes : class_counts_of(subject.component.description())) {
    for (const auto& [rows, columns] : {std::pair<Index, Index>{1, 0}, {90, 4}, {50, 20'000}, {10'000'000, 50}}) {
      DataSummary summary = summary_of(rows, columns, classes);
      for (const Index effort : {FW_EFFORT_QUICK, FW_EFFORT_NORMAL, FW_EFFORT_THOROUGH}) {
        summary.effort = effort;
        const std::vector<Setting> first = search.grid(&summary, call).settings;
        const std::vector<Setting> second = search.grid(&summary, call).settings;
        expect(std::ranges::equal(first, second, {}, setting_key, setting_key),
               "it gave two different portfolios for the same data");
        for (const Setting& setting : first) configure(subject.component, setting, call);
      }
    }
  }
}

/// Fits under each bundled loss that has an objective. A model may refuse a loss, but must not crash or give invalid
/// predictions. The targets are positive, which every such loss accepts.
void check_losses(const Subject& subject) {
  if (!subject.component.has(can::regression)) throw Skip{"only losses for numbers have objectives"};
  Specimen specimen = subject.specimen(120, 4, 0);
  if (std::ranges::min(specimen.targets) <= 0) {
    for (double& target : specimen.targets) target = std::exp(target / 2);
  }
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

/// The estimate must not fall as the problem grows from tiny to huge. ModelHandle validates each single estimate.
void check_time(const Subject& subject) {
  if (!subject.component.offers(FW_MODEL_TIME)) throw Skip{"it does not estimate its time"};
  for (const Specimen& specimen : subject.specimens()) {
    const std::vector<Instance> instances = subject.instances(specimen);
    const std::vector<ModelHandle> models(instances.begin(), instances.end());
    double shortest = 0;
    for (const auto& [rows, columns] : {std::pair<Index, Index>{1, 0}, {1'000, 10}, {1'000'000'000, 100'000}}) {
      const double seconds = ModelHandle::seconds(
          models, {sizeof(fw_fit_size), rows, rows, columns, static_cast<double>(columns), specimen.class_count, 0});
      expect(seconds >= shortest, "it expects less time for more rows and columns");
      shortest = seconds;
    }
  }
}

std::vector<double> quantiles_of(Fitted& fitted, const Specimen& test, double probability, const Context& context) {
  std::vector<double> values(test.matrix().rows, undefined);
  fitted.predict_quantile(test.matrix(), probability, values, context);
  return values;
}

void check_quantiles(const Subject& subject) {
  if (!subject.component.offers(FW_MODEL_QUANTILES)) throw Skip{"it has no predictive distribution"};
  for_each_case(subject, [&](const Instance& model, Specimen& specimen) {
    if (specimen.class_count > 0) return;
    const Call call(subject.services);
    const Specimen test = fresh_rows(specimen);
    const std::unique_ptr<Fitted> fitted = ModelHandle(model).fit(specimen.training({}), call);
    const std::vector<double> low = quantiles_of(*fitted, test, 0.1, call);
    const std::vector<double> high = quantiles_of(*fitted, test, 0.9, call);
    expect(std::ranges::equal(low, high, std::less_equal()),
           "a quantile is undefined, or falls as the probability rises");
    if (!subject.component.offers(FW_MODEL_STATE)) return;
    const std::unique_ptr<Fitted> loaded = load_state(model, saved_state(*fitted), specimen, call);
    expect(disagreement(high, quantiles_of(*loaded, test, 0.9, call)) < 1e-9,
           "its quantiles changed when it was saved and loaded");
  });
}

}  // namespace

std::vector<Check> capability_checks() {
  return {{"gaps", check_gaps},           {"categories", check_categories},
          {"unscaled", check_unscaled},   {"scattered-rows", check_scattered_rows},
          {"portfolio", check_portfolio}, {"losses", check_losses},
          {"sparse", check_sparse},       {"time", check_time},
          {"quantiles", check_quantiles}};
}

}  // namespace foldwise
