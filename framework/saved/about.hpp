#pragma once

#include <foldwise/host/saved_model.hpp>

#include "registry/catalog.hpp"
#include "saved/model_file.hpp"

namespace foldwise {

/// What `inspect` shows of a saved model. No model is loaded, so it works even if the model's plugin is missing.
SavedModel::About about_model(const Catalog& catalog, const ModelFile& file);

}  // namespace foldwise
