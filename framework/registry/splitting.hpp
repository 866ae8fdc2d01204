// Calls a splitter, and holds it to its contract.
#pragma once

#include <foldwise/split.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// Copies of one row stay on one side. Throws InvalidInput if the splitter cannot honour the rows' groups or times,
/// and Breach if it says that it can but does not.
Splits draw_splits(const Instance& splitter, const Rows& rows, const Context& context);

/// Whatever the splitter gives for exactly these rows.
Splits unchecked_splits(const Instance& splitter, const Rows& rows, const Context& context);

/// How many pieces a splitter can deal out: groups, else distinct rows.
Index unit_count(const Rows& rows);

/// How many distinct times the rows have; 0 if they have none.
Index time_count(const Rows& rows);

/// The fewest groups, or rows, that have a class. Classes without any row do not count.
Index rarest_class_units(const Rows& rows);

/// Whether the splits of `rows` train on the past and test on what follows, by their times or else by their order.
bool go_forward_in_time(const Rows& rows, std::span<const Split> splits);

/// Whether there are several splits, and what one tests another may train on, as in cross-validation and the bootstrap.
bool take_turns(const Rows& rows, std::span<const Split> splits);

/// The fewest rows that one of the splits of `row_count` rows trains on.
Index fewest_training_rows(const Splits& splits, Index row_count);

/// A split of the rows at `positions`, as a split of the rows that those positions refer to.
Split within(std::span<const Index> positions, const Split& split);

/// Throws Failure, naming `source`, unless every position is below `row_count`.
void require_in_range(std::span<const Index> positions, Index row_count, std::string_view source);

/// Throws Breach unless each split is in range and has rows on both sides, which only an auxiliary one may share.
void require_sound(const Splits& splits, Index row_count, const Component& source);

}  // namespace foldwise
