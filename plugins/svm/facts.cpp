#include "facts.hpp"

#include <cmath>

namespace foldwise::svm {

NamedNumbers facts_of(const Machines& machines, Index class_count) {
  const Expansions& expansions = machines.expansions;
  NamedNumbers facts;
  if (class_count <= 2) {
    facts.emplace_back(FW_FACT_VC_DIMENSION, expansions.functions[0].kernel.vc_dimension(expansions.points.cols()));
  }
  facts.emplace_back("svm.support_vectors", expansions.points.rows());
  const double squared_norm = as_eigen(machines.squared_norms).maxCoeff();
  if (class_count > 0 && squared_norm > 0) facts.emplace_back("svm.margin", 1 / std::sqrt(squared_norm));
  return facts;
}

NamedNumbers hyperplane_of(const Expansions& machines, std::span<const Column* const> columns) {
  const Expansion& function = machines.functions[0];
  if (machines.functions.size() > 1 || function.kernel.family != Family::linear) return {};
  NamedNumbers coefficients{{"intercept", function.bias}};
  for (Index column = 0; column < std::ssize(columns); ++column) {
    double slope = 0;
    for (Index term = 0; term < std::ssize(function.support); ++term) {
      slope += function.coefficients[term] * machines.points(function.support[term], column) / machines.frame.scale;
    }
    const Column& described = *columns[column];
    coefficients[0].second -= slope * (machines.frame.origin[column] + described.offset / described.scale);
    coefficients.emplace_back(described.name, slope / described.scale);
  }
  return coefficients;
}

}  // namespace foldwise::svm
