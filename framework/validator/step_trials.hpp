// Helpers that the checks of a step share. Those named `expect_...` throw Failure.
#pragma once

#include "registry/step_handle.hpp"
#include "validator/checks.hpp"

namespace foldwise {

std::unique_ptr<Transform> fit_step(const Instance& step, const Specimen& training, const Context& context);

/// The cells as a dense matrix in row-major order.
std::vector<double> cells_of(const NewRows& rows);

/// The transformed `rows`. For a step on the target, the result of inverting them follows.
std::vector<double> answers_of(const Instance& step, Transform& transform, const Matrix& rows, const Context& context);

/// The bytes that the plugin wrote, without the host's framing.
std::string state_of(const Transform& transform);
std::unique_ptr<Transform> load_step(const Instance& step, std::string_view state, const Specimen& shape,
                                     const Context& context);
void expect_same_after_loading(const Instance& step, Transform& transform, const Specimen& test,
                               const Context& context);

/// Equal but for rounding, or within the tolerance that the subject declares.
void expect_close(const Subject& subject, std::span<const double> a, std::span<const double> b,
                  const std::string& fault);

}  // namespace foldwise
