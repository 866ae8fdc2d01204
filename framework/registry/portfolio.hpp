// A default search that is a list of whole settings. FW_MODEL_PORTFOLIO is the specification.
#pragma once

#include "registry/search_space.hpp"

namespace foldwise {

/// The model's portfolio for such data. Empty if it has none, or if `data` is null. Throws Breach for an invalid entry.
std::vector<std::string> portfolio_entries(const Component& model, const DataSummary* data, const Context& context);

/// The spec that an entry stands for. Throws InvalidInput.
Spec parse_entry(const Component& model, const std::string& entry);

/// The settings of the entries' grids, in order and without duplicates.
Grid union_of(const Component& model, std::vector<Grid> entries);

}  // namespace foldwise
