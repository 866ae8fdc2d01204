#pragma once

#include <functional>

#include "data/data.hpp"

namespace foldwise {

/// Opens the source of rows to test on, given the form of the training table.
using TestSourceOpener = std::function<std::unique_ptr<TableSource>(const TableForm& training)>;

/// Reads a source whole, and gives its columns their roles. `options` say how to read times. Throws InvalidInput.
std::shared_ptr<const Data> assemble(std::unique_ptr<TableSource> source, const Roles& roles,
                                     const ReadOptions& options = {}, const TestSourceOpener& open_test = nullptr);

}  // namespace foldwise
