#pragma once

#include <foldwise/description.hpp>

#include "../numerics/columns.hpp"
#include "kernel.hpp"

namespace foldwise::svm {

/// 1 / summed_variance. The mean squared distance between two rows is twice that variance, so their rbf kernel is e^-2.
double natural_gamma(double summed_variance);

/// The kernel that a setting asks for, whose gamma may be left to the data.
class KernelChoice {
 public:
  static std::vector<Parameter> parameters(std::string gamma_summary);
  explicit KernelChoice(const Setting& setting);
  [[nodiscard]] Family family() const { return kernel_.family; }
  [[nodiscard]] Kernel for_data(const Matrix& features) const;

 private:
  Kernel kernel_;
  bool lacks_gamma_ = false;
};

}  // namespace foldwise::svm
