// Holds splits to the groups and the time order of their rows.
#pragma once

#include <foldwise/split.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// Throws Breach if a split that is not auxiliary has a group on both sides, or trains on a row that is later than a
/// test row. The splits must be sound. `given` are those that `source` started from: the user's own folds or test file
/// may break a rule, and then `source` is not held to it.
void require_no_leak(std::span<const Split> splits, const Rows& rows, const Component& source,
                     std::span<const Split> given = {});

}  // namespace foldwise
