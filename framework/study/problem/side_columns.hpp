#pragma once

#include <foldwise/description.hpp>

#include "data/data.hpp"

namespace foldwise {

/// Throws InvalidInput if one of the parameters names a column that is not among the data's side columns, or that has a
/// value outside the parameter's range. `owner` is for the message: "the model glm".
void require_side_columns(const Data& data, std::span<const Parameter> parameters, const Setting& setting,
                          const std::string& owner);

}  // namespace foldwise
