#include "kernel_choice.hpp"

#include <cmath>

namespace foldwise::svm {

double natural_gamma(double summed_variance) { return std::isnormal(summed_variance) ? 1 / summed_variance : 1; }

std::vector<Parameter> KernelChoice::parameters(std::string gamma_summary) {
  return {{.name = "kernel",
           .summary = "rbf: exp(-gamma |x - u|^2); linear: <x, u>; polynomial: (gamma <x, u> + offset)^degree",
           .type = ParameterType::choice,
           .choices = "rbf,linear,polynomial",
           .default_value = "rbf"},
          {.name = "gamma",
           .summary = std::move(gamma_summary),
           .range = above(0),
           .active_when = "kernel=rbf,polynomial",
           .simpler = Simpler::lower,
           .open_ended = true},
          {.name = "degree",
           .summary = "Power of the polynomial kernel",
           .type = ParameterType::integer,
           .range = {1, Kernel::highest_degree},
           .default_value = "3",
           .active_when = "kernel=polynomial",
           .simpler = Simpler::lower},
          {.name = "offset",
           .summary = "Constant of the polynomial kernel; at 0 it has no terms of lower degree",
           .range = at_least(0),
           .default_value = "0",
           .active_when = "kernel=polynomial"}};
}

KernelChoice::KernelChoice(const Setting& setting) {
  const std::string& family = setting.text("kernel");
  if (family == "linear") {
    kernel_ = {.family = Family::linear};
    return;
  }
  if (family == "polynomial") {
    kernel_ = {.family = Family::polynomial, .degree = setting.integer("degree"), .offset = setting.real("offset")};
  }
  lacks_gamma_ = !setting.has("gamma");
  if (!lacks_gamma_) kernel_.gamma = setting.real("gamma");
}

Kernel KernelChoice::for_data(const Matrix& features) const {
  Kernel kernel = kernel_;
  if (lacks_gamma_) kernel.gamma = natural_gamma(numerics::summed_variance(features));
  return kernel;
}

}  // namespace foldwise::svm
