#include <fmt/core.h>
#include <foldwise/abi/shortcuts.h>

#include <algorithm>
#include <future>
#include <thread>

#include "pipeline/moments.hpp"
#include "pipeline/outputs.hpp"
#include "registry/model_handle.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

Outputs declared_outputs(const Component& model, const Specimen& specimen) {
  return {specimen.class_count > 0 && model.has(can::scores),
          specimen.class_count > 0 && model.has(can::probabilities)};
}

Specimen fresh_rows(const Specimen& specimen) { return {40, specimen.columns, specimen.class_count, 99}; }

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

std::vector<double> exercise(const Subject& subject, const Instance& model, const Specimen& specimen,
                             const Context& context) {
  return numbers_of(fit_and_predict(model, specimen, specimen, declared_outputs(subject.component, specimen), context));
}

void check_outputs(const Subject& subject, bool probabilities) {
  if (probabilities) subject.needs(can::probabilities, "probabilities");
  for_each_case(subject, [&](const Instance& model, Specimen& specimen) {
    const Specimen test = fresh_rows(specimen);
    const Outputs outputs{declared_outputs(subject.component, specimen).scores,
                          probabilities && specimen.class_count > 0, true};
    const Call call(subject.services);
    const std::unique_ptr<Fitted> fitted = ModelHandle(model).fit(specimen.training(outputs), call);
    require_valid(predict(*fitted, test, outputs, call).view(), test.matrix().rows, specimen.class_count, outputs);
    std::ignore = std::pair(fitted->facts(), fitted->coefficients());
  });
}

/// It may refuse such data, but must not crash on them or predict nonsense.
void check_small(const Subject& subject, const std::function<Specimen(Specimen)>& shrink) {
  for_each_case(subject, [&](const Instance& model, Specimen& specimen) {
    const Specimen small = shrink(specimen);
    const Outputs outputs = declared_outputs(subject.component, small);
    PredictionStore predictions;
    try {
      predictions = fit_and_predict(model, small, fresh_rows(small), outputs, Call(subject.services));
    } catch (const std::runtime_error&) {
      return;
    }
    require_valid(predictions.view(), fresh_rows(small).matrix().rows, small.class_count, outputs);
  });
}

void check_unit_weights(const Subject& subject) {
  subject.needs(can::weights, "weights");
  for_each_case(subject, [&](const Instance& model, Specimen& specimen) {
    const std::vector<double> without = exercise(subject, model, specimen, Call(subject.services));
    specimen.weights.assign(specimen.targets.size(), 1);
    expect(disagreement(without, exercise(subject, model, specimen, Call(subject.services))) < 1e-6,
           "weights of 1 changed its predictions");
  });
}

void check_saving(const Subject& subject) {
  const auto* table = subject.component.query<fw_model_state>(FW_MODEL_STATE);
  if (table == nullptr) throw Skip{"it cannot be saved"};
  for_each_case(subject, [&](const Instance& model, Specimen& specimen) {
    const Call call(subject.services);
    const Outputs outputs = declared_outputs(subject.component, specimen);
    const std::unique_ptr<Fitted> fitted = ModelHandle(model).fit(specimen.training(outputs), call);
    const std::string state = saved_state(*fitted);
    const auto load = [&](std::size_t size) {
      return ModelHandle(model).load(
          {std::string_view(state).substr(0, size), table->version, specimen.columns, specimen.class_count}, call);
    };
    expect(disagreement(numbers_of(predict(*fitted, specimen, outputs, call)),
                        numbers_of(predict(*load(state.size()), specimen, outputs, call))) == 0,
           "the loaded model predicts differently from the one that was saved");
    try {
      load(state.size() / 2);
    } catch (const std::runtime_error&) {
      return;
    }
    expect(state.empty(), "it loaded half of its saved state without complaint");
  });
}

/// Within the declared tolerance. Where that is more than rounding, a few labels near a boundary may differ too.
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

using ShortcutCells = std::vector<std::optional<PredictionStore>>;

CellSink keep_in(ShortcutCells& cells, Index settings) {
  return [&cells, settings](Index setting, Index split, const Predictions& predictions) {
    cells.at(split * settings + setting).emplace().append(predictions);
  };
}

/// Runs `body` for each task, with and without weights, on all the settings at once.
void for_each_search(const Subject& subject, const char* extension,
                     const std::function<void(std::span<const ModelHandle>, const Specimen&, Outputs)>& body) {
  if (!subject.component.offers(extension)) throw Skip{"it does not offer this shortcut"};
  for (Specimen& specimen : subject.specimens()) {
    const std::vector<Instance> instances = subject.instances(specimen);
    const std::vector<ModelHandle> models(instances.begin(), instances.end());
    Outputs outputs = declared_outputs(subject.component, specimen);
    outputs.probabilities &= !subject.component.has(can::calibrates);
    body(models, specimen, outputs);
    for (Index row = 0; row < specimen.matrix().rows; ++row)
      specimen.weights.push_back(0.5 + static_cast<double>(row % 3));
    if (subject.component.has(can::weights)) body(models, specimen, outputs);
  }
}

void check_path(const Subject& subject) {
  for_each_search(
      subject, FW_MODEL_PATH, [&](std::span<const ModelHandle> models, const Specimen& specimen, Outputs outputs) {
        const Call call(subject.services);
        const Specimen test = fresh_rows(specimen);
        ShortcutCells cells(models.size());
        ModelHandle::path(models, specimen.training(outputs), test.matrix(), keep_in(cells, std::ssize(models)), call);
        for (std::size_t setting = 0; setting < models.size(); ++setting) {
          if (cells[setting])
            expect_plain_answer(subject, *cells[setting],
                                fit_and_predict(models[setting].instance(), specimen, test, outputs, call));
        }
      });
}

void check_folds(const Subject& subject) {
  for_each_search(
      subject, FW_MODEL_FOLDS, [&](std::span<const ModelHandle> models, const Specimen& specimen, Outputs outputs) {
        const Call call(subject.services);
        const Index rows = specimen.matrix().rows;
        Splits splits = call.context().split("", 1, specimen.rows());
        splits.push_back({{3}});
        const auto scaling = [&](Index split, std::span<double> offsets, std::span<double> scales) {
          Moments(specimen.matrix(), splits.at(split).training_rows(rows), std::vector<double>(specimen.columns))
              .scaling(Scale::standard, offsets, scales);
        };
        ShortcutCells cells(models.size() * splits.size());
        ModelHandle::folds(models, {specimen.training(outputs), splits, scaling}, keep_in(cells, std::ssize(models)),
                           call);

        for (Index cell = 0; cell < std::ssize(cells); ++cell) {
          if (!cells[cell]) continue;
          const Index split = cell / std::ssize(models);
          std::vector<double> offsets(specimen.columns);
          std::vector<double> scales(specimen.columns);
          scaling(split, offsets, scales);
          Specimen scaled = specimen;
          for (Index at = 0; at < std::ssize(scaled.features); ++at)
            scaled.features[at] = (scaled.features[at] - offsets[at % scaled.columns]) / scales[at % scaled.columns];
          expect_plain_answer(
              subject, *cells[cell],
              fit_and_predict(models[cell % models.size()].instance(), scaled.subset(splits[split].training_rows(rows)),
                              scaled.subset(splits[split].test), outputs, call));
        }
      });
}

void check_cancellation(const Subject& subject) {
  using namespace std::chrono_literals;
  const Specimen large(20'000, 4, class_counts_of(subject.component.description()).front());
  const Instance model = subject.instances(large).back();
  std::atomic<bool> cancel = false;
  std::future<void> work = std::async(std::launch::async, [&] {
    try {
      fit_and_predict(model, large, large, {}, Call({subject.services.catalog, &cancel}));
    } catch (const Cancelled&) {
      expect(cancel, "it reported a cancellation that nobody asked for");
    }
  });
  work.wait_for(50ms);
  cancel = true;
  expect(work.wait_for(2s) == std::future_status::ready,
         "it went on for seconds after being cancelled; call throw_if_cancelled in its loops");
  work.get();
}

}  // namespace

Syllabus model_syllabus() {
  const auto small = [](std::function<Specimen(Specimen)> shrink) {
    return [shrink = std::move(shrink)](const Subject& subject) { check_small(subject, shrink); };
  };
  const auto one_class = [](Specimen specimen) {
    specimen.targets.assign(specimen.targets.size(), 1);
    return specimen;
  };
  return {exercise,
          {{"predictions", [](const Subject& subject) { check_outputs(subject, false); }},
           {"probabilities", [](const Subject& subject) { check_outputs(subject, true); }},
           {"one-row", small([](const Specimen& specimen) { return specimen.subset(Indices{0}); })},
           {"one-column", small([](const Specimen& specimen) { return Specimen(120, 1, specimen.class_count); })},
           {"no-column", small([](const Specimen& specimen) { return Specimen(120, 0, specimen.class_count); })},
           {"one-class", small(one_class)},
           {"unit-weights", check_unit_weights},
           {"save-and-load", check_saving},
           {"path", check_path},
           {"folds", check_folds},
           {"cancellation", check_cancellation}}};
}

}  // namespace foldwise
