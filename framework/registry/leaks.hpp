// Checks that splits respect the groups and the time order of their rows.
#pragma once

#include <foldwise/split.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// Throws Breach if a split that is not auxiliary has a group on both sides, or trains on a row that is later than a
/// test row. The splits must have passed require_sound. `given` are the splits that `source` started from, such as the
/// user's own folds. A rule that those already break is not enforced.
void require_no_leak(std::span<const Split> splits, const Rows& rows, const Component& source,
                     std::span<const Split> given = {});

}  // namespace foldwise
