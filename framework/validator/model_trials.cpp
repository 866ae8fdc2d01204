#include "validator/model_trials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/outputs.hpp"

namespace foldwise {

Outputs declared_outputs(const Component& model, const Specimen& specimen) {
  return {specimen.class_count > 0 && model.has(can::scores),
          specimen.class_count > 0 && model.has(can::probabilities)};
}

Outputs shortcut_outputs(const Component& model, const Specimen& specimen) {
  Outputs outputs = declared_outputs(model, specimen);
  outputs.probabilities &= !model.has(can::calibrates);
  return outputs;
}

Specimen fresh_rows(const Specimen& specimen) {
  Specimen fresh(40, specimen.columns, specimen.class_count, 99);
  fresh.copy_sides(specimen);
  return fresh;
}

PredictionStore predict(Fitted& fitted, const Specimen& test, Outputs outputs, const Context& context) {
  PredictionStore store = unfilled_predictions(test.matrix().rows, test.class_count, outputs);
  fitted.predict(test.matrix(), store.buffers(), context);
  return store;
}

PredictionStore fit_and_predict(const Instance& model, const Specimen& training, const Specimen& test, Outputs outputs,
                                const Context& context) {
  return predict(*ModelHandle(model).fit(training.training(outputs), context), test, outputs, context);
}

std::vector<double> numbers_of(const PredictionStore& store) {
  std::vector<double> all = store.values;
  all.insert(all.end(), store.scores.begin(), store.scores.end());
  all.insert(all.end(), store.probabilities.begin(), store.probabilities.end());
  return all;
}

std::unique_ptr<Fitted> load_state(const Instance& model, std::string_view state, const Specimen& shape,
                                   const Context& context) {
  const ModelHandle handle(model);
  return handle.load({state, handle.saved_version(), shape.columns, shape.class_count}, context);
}

void expect_same_after_loading(const Instance& model, Fitted& fitted, const Specimen& test, const Context& context) {
  const Outputs outputs = declared_outputs(model.component(), test);
  const std::string state = saved_state(fitted);
  expect(disagreement(numbers_of(predict(fitted, test, outputs, context)),
                      numbers_of(predict(*load_state(model, state, test, context), test, outputs, context))) == 0,
         "the loaded model predicts differently from the one that was saved");
}

CellSink keep_in(ShortcutCells& cells, Index settings) {
  return [&cells, settings](Index setting, Index split, const Predictions& predictions) {
    cells.at(split * settings + setting).emplace().append(predictions);
  };
}

void expect_plain_answer(const Subject& subject, const PredictionStore& shortcut, const PredictionStore& plain) {
  const double declared = subject.component.description().tolerance;
  const double tolerance = std::max(declared, 1e-6);
  double found =
      std::max(disagreement(shortcut.scores, plain.scores), disagreement(shortcut.probabilities, plain.probabilities));
  if (plain.class_count == 0 || declared == 0 || shortcut.values.size() != plain.values.size()) {
    found = std::max(found, disagreement(shortcut.values, plain.values));
  } else {
    const auto same = std::inner_product(plain.values.begin(), plain.values.end(), shortcut.values.begin(), 0,
                                         std::plus<>(), std::equal_to<>());
    expect(10 * same >= 9 * std::ssize(plain.values), "its labels differ from those of a plain fit");
  }
  expect(found <= tolerance,
         fmt::format("it differs from a plain fit by {:.2g}, and its declared tolerance is {:.2g}", found, tolerance));
}

void expect_plain_path(const Subject& subject, std::span<const ModelHandle> models, const Specimen& training,
                       const Specimen& test, Outputs outputs) {
  const Call call(subject.services);
  ShortcutCells cells(models.size());
  ModelHandle::path(models, training.training(outputs), test.matrix(), keep_in(cells, std::ssize(models)), call);
  for (std::size_t setting = 0; setting < models.size(); ++setting) {
    if (!cells[setting]) continue;
    expect_plain_answer(subject, *cells[setting],
                        fit_and_predict(models[setting].instance(), training, test, outputs, call));
  }
}

}  // namespace foldwise
