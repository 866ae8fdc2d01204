#include "facts.hpp"

#include <cmath>
#include <optional>

namespace foldwise::svm {
namespace {

/// f(x) = slopes' (x - origin) + bias
struct Plane {
  Eigen::VectorXd slopes;
  Eigen::VectorXd origin;
  double bias;
};

std::optional<Plane> plane_of(const Expansions& machines, Index columns) {
  const Expansion& function = machines.functions[0];
  if (function.kernel.family != Family::linear) return std::nullopt;
  Plane plane{Eigen::VectorXd::Zero(columns), machines.frame.origin, function.bias};
  for (Index column = 0; column < columns; ++column) {
    for (Index term = 0; term < std::ssize(function.support); ++term) {
      plane.slopes[column] +=
          function.coefficients[term] * machines.points(function.support[term], column) / machines.frame.scale;
    }
  }
  return plane;
}

std::optional<Plane> plane_of(const Hyperplanes& machines, Index columns) {
  const Hyperplane& function = machines.functions[0];
  Plane plane{Eigen::VectorXd::Zero(columns), Eigen::VectorXd::Zero(columns), function.bias};
  plane.slopes(function.columns) = as_eigen(function.weights);
  return plane;
}

}  // namespace

NamedNumbers facts_of(const Machines& machines, const Kernel& kernel, const TrainingSet& training) {
  const Index class_count = training.rows.class_count();
  NamedNumbers facts;
  if (class_count <= 2) facts.emplace_back(FW_FACT_VC_DIMENSION, kernel.vc_dimension(training.features.columns));
  facts.emplace_back("svm.support_vectors", machines.support_count);
  const double squared_norm = as_eigen(machines.squared_norms).maxCoeff();
  if (class_count > 0 && squared_norm > 0) facts.emplace_back("svm.margin", 1 / std::sqrt(squared_norm));
  return facts;
}

NamedNumbers hyperplane_of(const DecisionFunctions& machines, std::span<const Column* const> columns) {
  if (machines.count() > 1) return {};
  const std::optional<Plane> plane =
      std::visit([&](const auto& form) { return plane_of(form, std::ssize(columns)); }, machines.form);
  if (!plane) return {};
  NamedNumbers coefficients{{"intercept", plane->bias}};
  for (Index column = 0; column < std::ssize(columns); ++column) {
    const Column& described = *columns[column];
    coefficients[0].second -= plane->slopes[column] * (plane->origin[column] + described.offset / described.scale);
    coefficients.emplace_back(described.name, plane->slopes[column] / described.scale);
  }
  return coefficients;
}

}  // namespace foldwise::svm
