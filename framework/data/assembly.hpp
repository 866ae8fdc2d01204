#pragma once

#include <functional>

#include "data/data.hpp"

namespace foldwise {

/// Opens the source of the test rows, given the form of the training table.
using TestSourceOpener = std::function<std::unique_ptr<TableSource>(const TableForm& training)>;

/// Reads all of `source`, and of the test source if there is one, and gives the columns their roles. `options` say how
/// to read dates. Throws InvalidInput.
std::shared_ptr<const Data> assemble(std::unique_ptr<TableSource> source, const Roles& roles,
                                     const ReadOptions& options = {}, const TestSourceOpener& open_test = nullptr);

}  // namespace foldwise
