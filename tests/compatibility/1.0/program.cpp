// An application written against version 1.0. It prints numbers that can be worked out by hand.
#include <foldwise/foldwise.h>

#include <foldwise/foldwise.hpp>
#include <iostream>

using namespace foldwise;

struct Doubled : RowLoss<Doubled> {
  static Description describe() { return {.name = "doubled", .capabilities = can::regression}; }
  static double loss(double target, const Prediction& prediction) { return 2 * std::abs(target - prediction.value); }
};

int main() {
  Registry registry({.pin_blas = true});
  registry.add<Doubled>();
  const std::vector<double> x{1, 2, 3, 4, 5, 6, 7, 8};
  const std::vector<double> y{1, 3, 2, 5, 4, 7, 8, 7};
  const Dataset data(Arrays{.features = {x.data(), 8, 1}, .targets = y, .names = {"x"}, .task = TaskKind::regression});

  const StudyOptions options{
      .models = {"linear"}, .metrics = {"doubled"}, .split = "loo", .criteria = {"aic"}, .seed = 1, .run = {.jobs = 1}};
  const CompareResult compared = compare(registry, data, options);
  const TuneResult tuned = tune(registry, data, options);
  const FitResult fitted = fit(registry, data, options);
  const double zero = 0;
  std::cout << compared.chosen << ' ' << compared.models[0].error << ' ' << compared.models[1].metrics[0].second.value
            << ' ' << tuned.candidates[tuned.best].ratings[0].value << ' '
            << lookup(fitted.coefficients, "x").value_or(0) << ' '
            << (fitted.model ? fitted.model->predict({&zero, 1, 1}).values[0] : undefined) << ' '
            << to_json(compared).front() << ' ';

  const fw_arrays arrays{sizeof(fw_arrays), 8, 1, x.data(), y.data()};
  char* json = nullptr;
  std::cout << fw_run("tune", &arrays, R"({"models": ["linear"], "split": "loo"})", nullptr, &json) << '\n';
  fw_free(json);
}
