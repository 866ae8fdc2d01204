// Helpers that the checks of a model share. Those named `expect_...` throw Failure.
#pragma once

#include "registry/model_handle.hpp"
#include "validator/checks.hpp"

namespace foldwise {

Outputs declared_outputs(const Component& model, const Specimen& specimen);
/// As declared_outputs, but without calibrated probabilities, which would cost further fits.
Outputs shortcut_outputs(const Component& model, const Specimen& specimen);

/// Made-up rows of the same shape, with the same side columns.
Specimen fresh_rows(const Specimen& specimen);

PredictionStore predict(Fitted& fitted, const Specimen& test, Outputs outputs, const Context& context);
PredictionStore fit_and_predict(const Instance& model, const Specimen& training, const Specimen& test, Outputs outputs,
                                const Context& context);
std::vector<double> numbers_of(const PredictionStore& store);

std::unique_ptr<Fitted> load_state(const Instance& model, std::string_view state, const Specimen& shape,
                                   const Context& context);
void expect_same_after_loading(const Instance& model, Fitted& fitted, const Specimen& test, const Context& context);

/// The predictions that a shortcut gave, at split * settings + setting. A cell that it declined is empty.
using ShortcutCells = std::vector<std::optional<PredictionStore>>;
CellSink keep_in(ShortcutCells& cells, Index settings);

/// A shortcut must match a plain fit within the declared tolerance, or 1e-6 if that is more. If a tolerance is
/// declared, up to a tenth of the class labels may differ too, as those near a boundary can.
void expect_plain_answer(const Subject& subject, const PredictionStore& shortcut, const PredictionStore& plain);
/// The same for each cell that `path` gives.
void expect_plain_path(const Subject& subject, std::span<const ModelHandle> models, const Specimen& training,
                       const Specimen& test, Outputs outputs);

}  // namespace foldwise
