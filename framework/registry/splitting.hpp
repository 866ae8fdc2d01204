// Calls a splitter, and holds it to its contract.
#pragma once

#include <foldwise/split.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// Calls the splitter and checks its splits. Rows with the same id, such as a row that a bootstrap drew twice, stay on
/// one side. Throws InvalidInput if the splitter cannot respect the rows' groups or times, and Breach if it declares
/// that it can but does not.
Splits draw_splits(const Instance& splitter, const Rows& rows, const Context& context);

/// Calls the splitter with the rows as they are, and checks nothing.
Splits unchecked_splits(const Instance& splitter, const Rows& rows, const Context& context);

/// The number of units that a splitter assigns to folds: groups if there are any, and otherwise distinct rows.
Index unit_count(const Rows& rows);

/// How many distinct times the rows have; 0 if they have none.
Index time_count(const Rows& rows);

/// The number of groups, or without groups of rows, in the rarest class. Classes that have no row are ignored.
Index rarest_class_units(const Rows& rows);

/// Whether the splits train on the past and test on the future. That is so if the rows have times, or if there are
/// several splits and each trains only on rows that come before all its test rows.
bool go_forward_in_time(const Rows& rows, std::span<const Split> splits);

/// Whether there are several splits, and one may train on rows that another tests, as in cross-validation and the
/// bootstrap. Splits that go forward in time do not count.
bool take_turns(const Rows& rows, std::span<const Split> splits);

/// The fewest rows that one of the splits of `row_count` rows trains on.
Index fewest_training_rows(const Splits& splits, Index row_count);

/// Maps a split of a subset back to the whole: each index i becomes positions[i].
Split within(std::span<const Index> positions, const Split& split);

/// Throws Failure, naming `source`, unless every position is below `row_count`.
void require_in_range(std::span<const Index> positions, Index row_count, std::string_view source);

/// Throws Breach unless each split has training and test rows, all in range, and tests no row twice. Only an auxiliary
/// split may train on a row that it tests.
void require_sound(const Splits& splits, Index row_count, const Component& source);

}  // namespace foldwise
