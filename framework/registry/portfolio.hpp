// A default search that is a list of whole settings. FW_MODEL_PORTFOLIO is the specification.
#pragma once

#include "registry/search_space.hpp"

namespace foldwise {

/// None if the model has no portfolio, or if there is no `data`. Throws Breach for an entry that it could not be given.
std::vector<std::string> portfolio_entries(const Component& model, const DataSummary* data, const Context& context);

/// The spec that an entry stands for. Throws InvalidInput.
Spec parse_entry(const Component& model, const std::string& entry);

/// The settings of the entries' grids, in order and without duplicates.
Grid union_of(const Component& model, std::vector<Grid> entries);

}  // namespace foldwise
