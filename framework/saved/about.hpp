#pragma once

#include <foldwise/host/saved_model.hpp>

#include "registry/catalog.hpp"
#include "saved/model_file.hpp"

namespace foldwise {

/// What `inspect` shows of a saved model. It calls no plugin, and the catalog need not have the model's.
SavedModel::About about_model(const Catalog& catalog, const ModelFile& file);

}  // namespace foldwise
