#pragma once

#include "read/memory/arrow_abi.hpp"
#include "read/memory/rows.hpp"

namespace foldwise {

/// Some rows of one column.
struct ArrowChunk {
  std::shared_ptr<const ArrowArray> array;
  Index offset;     ///< The position of its first row in the array's buffers.
  Index first_row;  ///< The position of that row in the whole column.
  Index count;
};

inline std::string name_of(const ArrowSchema& field) { return field.name != nullptr ? field.name : ""; }

bool has_null_rows(const ArrowChunk& chunk);

/// Numbers are not copied; the column keeps their buffers alive. A type that no model can take gives Kind::unusable.
MemoryColumn arrow_column(const ArrowSchema& field, const std::vector<ArrowChunk>& chunks);

}  // namespace foldwise
