#include <foldwise/abi/shortcuts.h>

#include <algorithm>

#include "pipeline/intake.hpp"
#include "pipeline/moments.hpp"
#include "pipeline/outputs.hpp"
#include "validator/model_trials.hpp"

namespace foldwise {
namespace {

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
    std::ignore = ModelHandle::standard_errors(*fitted);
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
  if (!subject.component.offers(FW_MODEL_STATE)) throw Skip{"it cannot be saved"};
  for_each_case(subject, [&](const Instance& model, Specimen& specimen) {
    const Call call(subject.services);
    const Outputs outputs = declared_outputs(subject.component, specimen);
    const std::unique_ptr<Fitted> fitted = ModelHandle(model).fit(specimen.training(outputs), call);
    expect_same_after_loading(model, *fitted, specimen, call);
    const std::string state = saved_state(*fitted);
    try {
      load_state(model, std::string_view(state).substr(0, state.size() / 2), specimen, call);
    } catch (const std::runtime_error&) {
      return;
    }
    expect(state.empty(), "it loaded half of its saved state without complaint");
  });
}

/// Runs `body` for each task, with and without weights, on all the settings at once.
void for_each_search(const Subject& subject, const char* extension,
                     const std::function<void(std::span<const ModelHandle>, const Specimen&, Outputs)>& body) {
  if (!subject.component.offers(extension)) throw Skip{"it does not offer this shortcut"};
  for (Specimen& specimen : subject.specimens()) {
    // The entries of a portfolio differ in many parameters, and a shortcut must keep them all apart.
    const std::vector<Instance> instances =
        subject.instances(specimen, subject.component.offers(FW_MODEL_PORTFOLIO) ? 8 : 2);
    const std::vector<ModelHandle> models(instances.begin(), instances.end());
    const Outputs outputs = shortcut_outputs(subject.component, specimen);
    body(models, specimen, outputs);
    specimen.add_weights();
    if (subject.component.has(can::weights)) body(models, specimen, outputs);
  }
}

void check_path(const Subject& subject) {
  for_each_search(subject, FW_MODEL_PATH,
                  [&](std::span<const ModelHandle> models, const Specimen& specimen, Outputs outputs) {
                    expect_plain_path(subject, models, specimen, fresh_rows(specimen), outputs);
                  });
}

void check_folds(const Subject& subject) {
  if (subject.component.offers(FW_MODEL_FOLDS) && intake_of(subject.component.description()).any())
    throw Skip{"the host never calls it on a model that takes its rows as they are"};
  for_each_search(
      subject, FW_MODEL_FOLDS, [&](std::span<const ModelHandle> models, const Specimen& specimen, Outputs outputs) {
        const Call call(subject.services);
        const Index rows = specimen.matrix().rows;
        Splits splits = call.context().split("", 1, specimen.rows());
        splits.push_back({{3}});
        const auto scaling = [&](Index split, std::span<double> offsets, std::span<double> scales) {
          const Moments moments(specimen.matrix(), splits.at(split).training_rows(rows),
                                std::vector<double>(specimen.columns));
          for (Index column = 0; column < specimen.columns; ++column)
            std::tie(offsets[column], scales[column]) = moments.scaling(Scale::standard, column);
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
  const Specimen large = subject.specimen(20'000, 4, class_counts_of(subject.component.description()).front());
  const Instance model = subject.instances(large).back();
  expect_cancellable(subject, [&](const Context& context) { fit_and_predict(model, large, large, {}, context); });
}

}  // namespace

Syllabus model_syllabus() {
  const auto small = [](std::function<Specimen(Specimen)> shrink) {
    return [shrink = std::move(shrink)](const Subject& subject) { check_small(subject, shrink); };
  };
  const auto narrow = [](Index columns) {
    return [columns](const Subject& subject) {
      check_small(subject,
                  [&](const Specimen& specimen) { return subject.specimen(120, columns, specimen.class_count); });
    };
  };
  const auto one_class = [](Specimen specimen) {
    specimen.targets.assign(specimen.targets.size(), 1);
    return specimen;
  };
  Syllabus syllabus{exercise,
                    {{"predictions", [](const Subject& subject) { check_outputs(subject, false); }},
                     {"probabilities", [](const Subject& subject) { check_outputs(subject, true); }},
                     {"one-row", small([](const Specimen& specimen) { return specimen.subset(Indices{0}); })},
                     {"one-column", narrow(1)},
                     {"no-column", narrow(0)},
                     {"one-class", small(one_class)},
                     {"unit-weights", check_unit_weights},
                     {"save-and-load", check_saving},
                     {"path", check_path},
                     {"folds", check_folds},
                     {"cancellation", check_cancellation},
                     side_column_check(exercise)}};
  for (Check& check : capability_checks()) syllabus.checks.push_back(std::move(check));
  return syllabus;
}

}  // namespace foldwise
