#pragma once

#include <map>

#include "workbook/package.hpp"

namespace foldwise {

/// A part names other parts only through its relationships. ECMA-376, part 2.
struct Relationship {
  std::string type;  ///< The last segment of the type's URI, such as "worksheet".
  std::string part;
};

/// By their identifiers.
using Relationships = std::map<std::string, Relationship>;

/// The relationships of `part`, or of the package itself if `part` is empty.
Relationships read_relationships(const Package& package, const std::string& part);

/// The part of that type, or nothing.
std::string related_part(const Relationships& relationships, std::string_view type);

}  // namespace foldwise
