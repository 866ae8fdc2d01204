#pragma once

#include "data/data.hpp"
#include "data/table.hpp"

namespace foldwise {

/// Gives a table's columns their roles. `test`, if not null, is a further table of rows to test on. Throws
/// InvalidInput.
std::shared_ptr<const Data> assemble(Table table, const Table* test, const Roles& roles, const ReadOptions& options);

/// What a further file is read against.
Precedent precedent_of(const Table& table, const Roles& roles);

}  // namespace foldwise
