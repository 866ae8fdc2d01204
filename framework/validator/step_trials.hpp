// What the checks of a step share. The functions that are named `expect` throw Failure.
#pragma once

#include "registry/step_handle.hpp"
#include "validator/checks.hpp"

namespace foldwise {

std::unique_ptr<Transform> fit_step(const Instance& step, const Specimen& training, const Context& context);

/// Row after row, with the zeros of sparse rows.
std::vector<double> cells_of(const NewRows& rows);

/// What becomes of `rows`. For a step on the target, that is followed by what it makes of them as predictions.
std::vector<double> answers_of(const Instance& step, Transform& transform, const Matrix& rows, const Context& context);

/// The bytes that the plugin itself wrote.
std::string state_of(const Transform& transform);
std::unique_ptr<Transform> load_step(const Instance& step, std::string_view state, const Specimen& shape,
                                     const Context& context);
void expect_same_after_loading(const Instance& step, Transform& transform, const Specimen& test,
                               const Context& context);

/// Equal but for rounding, or within the tolerance that the subject declares.
void expect_close(const Subject& subject, std::span<const double> a, std::span<const double> b,
                  const std::string& fault);

}  // namespace foldwise
