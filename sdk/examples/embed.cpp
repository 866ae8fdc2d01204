#include <foldwise/foldwise.hpp>
#include <iostream>

int main(int /*count*/, char** arguments) {
  const foldwise::Registry registry({.pin_blas = true});
  const auto data = foldwise::Dataset::read(arguments[1], {.target = arguments[2]});
  const foldwise::CompareResult result = foldwise::compare(registry, data, {.models = {"logistic", "knn:k=1..15"}});
  for (const foldwise::ModelResult& model : result.models) {
    std::cout << model.name << ": " << model.error << " (" << model.interval.low << " to " << model.interval.high
              << ")\n";
  }
  std::cout << "chosen: " << result.chosen << '\n';
}
