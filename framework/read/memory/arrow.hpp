#pragma once

#include "read/memory/arrow_abi.hpp"
#include "read/memory/rows.hpp"

namespace foldwise {

/// As InputTable::add_arrow.
void add_arrow_batch(ArrowSchema* schema, ArrowArray* batch, MemoryRows& rows);
void add_arrow_stream(ArrowArrayStream* batches, MemoryRows& rows);

}  // namespace foldwise
