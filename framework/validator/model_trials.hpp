// The steps that the checks of a model share. Those that are named `expect` throw Failure.
#pragma once

#include "registry/model_handle.hpp"
#include "validator/checks.hpp"

namespace foldwise {

Outputs declared_outputs(const Component& model, const Specimen& specimen);
/// Without probabilities that would cost further fits.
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

/// What a shortcut put, split after split.
using ShortcutCells = std::vector<std::optional<PredictionStore>>;
CellSink keep_in(ShortcutCells& cells, Index settings);

/// Within the declared tolerance. Where that is more than rounding, a few labels near a boundary may differ too.
void expect_plain_answer(const Subject& subject, const PredictionStore& shortcut, const PredictionStore& plain);
/// The same for each cell that `path` puts.
void expect_plain_path(const Subject& subject, std::span<const ModelHandle> models, const Specimen& training,
                       const Specimen& test, Outputs outputs);

}  // namespace foldwise
