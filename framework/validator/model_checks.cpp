#include <algorithm>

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

/// The model may refuse the shrunken data, but must not crash on them or give invalid predictions.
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

void check_cancellation(const Subject& subject) {
  const Specimen large = subject.specimen(20'000, 4, class_counts_of(subject.component.description()).front());
  const Instance model = subject.instances(large).back();
  expect_cancellable(subject, [&](const Context& context) { fit_and_predict(model, large, large, {}, context); });
}

}  // namespace

CheckSuite model_suite() {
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
  CheckSuite suite{exercise,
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
  for (Check& check : capability_checks()) suite.checks.push_back(std::move(check));
  return suite;
}

}  // namespace foldwise
