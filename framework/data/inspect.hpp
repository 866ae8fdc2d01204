#pragma once

#include "read/table_source.hpp"

namespace foldwise {

/// Reads a source whole, and says how its columns would be understood.
Inspection inspect_source(TableSource& source);

}  // namespace foldwise
