// Validates what estimators, comparisons, criteria and generators return. Each check throws Breach.
#pragma once

#include <foldwise/criterion.hpp>
#include <foldwise/generator.hpp>
#include <foldwise/inference.hpp>

#include "registry/component.hpp"

namespace foldwise {

void check_answer(const Component& estimator, const Estimate& estimate);
void check_answer(const Component& comparison, const Difference& difference);
void check_answer(const Component& criterion, const Rating& rating);
void check_answer(const Component& generator, const Shape& shape);

void check_draw(const Component& generator, const Shape& shape, std::span<const double> features,
                std::span<const double> targets);
void check_roles(const Component& generator, const DrawnRoles& roles);
void check_truth(const Component& generator, const Shape& shape, std::span<const double> truth);

}  // namespace foldwise
