// What the default searches of `forest` and `boost` try. It depends only on the shape of the data and on the effort.
#pragma once

#include <foldwise/model.hpp>

namespace foldwise::trees {

Index forest_size(const DataSummary& data);

/// Each entry is one kind of tree with its numbers of rounds, as FW_MODEL_PORTFOLIO asks.
std::vector<std::string> boost_portfolio(const DataSummary& data);

}  // namespace foldwise::trees
