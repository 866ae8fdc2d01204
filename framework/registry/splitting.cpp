#include "registry/splitting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/guarded_call.hpp"
#include "registry/leaks.hpp"

namespace foldwise {
namespace {

template <class T>
Index distinct_count(std::span<const T> values) {
  if (std::adjacent_find(values.begin(), values.end(), std::greater_equal<>()) == values.end())
    return std::ssize(values);
  std::vector<T> sorted(values.begin(), values.end());
  std::sort(sorted.begin(), sorted.end());
  return std::unique(sorted.begin(), sorted.end()) - sorted.begin();
}

void require_honoured(const Component& splitter, const Rows& rows) {
  if (!rows.groups.empty() && !splitter.has(can::groups)) {
    throw InvalidInput(fmt::format("the splitter {} cannot keep groups, or copies of a row, on one side. Use {}.",
                                   splitter.name(), defaults::inner_split(rows.count(), time_count(rows))));
  }
  if (!rows.times.empty() && !splitter.has(can::times)) {
    throw InvalidInput(compose("the splitter {} ignores [time], and would train on the future. Use {}, or drop [time].",
                               splitter.name(), defaults::inner_split(rows.count(), time_count(rows))));
  }
}

}  // namespace

Splits unchecked_splits(const Instance& splitter, const Rows& rows, const Context& context) {
  const fw_rows c_rows = bridge::to_c(rows);
  const auto* table = splitter.component().query<fw_splitter>(FW_SPLITTER);
  return bridge::collect_splits(context.c(), [&](const fw_split_sink* sink) {
    guarded_call(splitter.component(), context, [&] { return table->split(splitter.c(), context.c(), &c_rows, sink); });
    return FW_OK;
  });
}

Splits draw_splits(const Instance& splitter, const Rows& rows, const Context& context) {
  Rows shown = rows;
  if (rows.groups.empty() && distinct_count(rows.ids) < std::ssize(rows.ids)) shown.groups = rows.ids;
  const Component& component = splitter.component();
  require_honoured(component, shown);

  Splits splits = unchecked_splits(splitter, shown, context);
  if (splits.empty()) throw Breach(component, "gave no split");
  // Studies take the tag 0 for the first repeat, so the tags are shifted to start there.
  const Index first_tag =
      std::min_element(splits.begin(), splits.end(), [](const Split& a, const Split& b) { return a.tag < b.tag; })->tag;
  for (Split& split : splits) {
    split.tag -= first_tag;
    split.auxiliary = false;
  }
  require_sound(splits, rows.count(), component);
  if (!component.bundled()) require_no_leak(splits, shown, component);
  return splits;
}

Index unit_count(const Rows& rows) {
  if (!rows.groups.empty()) return distinct_count(rows.groups);
  return rows.ids.empty() ? rows.count() : distinct_count(rows.ids);
}

Index time_count(const Rows& rows) { return distinct_count(rows.times); }

Index rarest_class_units(const Rows& rows) {
  std::vector<Indices> members(rows.class_count());
  for (Index row = 0; row < rows.count() && !members.empty(); ++row)
    members[rows.label(row)].push_back(rows.groups.empty() ? row : rows.groups[row]);
  Index fewest = rows.count();
  for (const Indices& units : members) {
    if (!units.empty()) fewest = std::min(fewest, distinct_count<Index>(units));
  }
  return fewest;
}

bool go_forward_in_time(const Rows& rows, std::span<const Split> splits) {
  const auto trains_on_earlier_rows = [&](const Split& split) {
    const Indices training = split.training_rows(rows.count());
    return !training.empty() && std::ranges::max(training) < std::ranges::min(split.test);
  };
  return !rows.times.empty() ||
         (splits.size() > 1 && std::all_of(splits.begin(), splits.end(), trains_on_earlier_rows));
}

bool take_turns(const Rows& rows, std::span<const Split> splits) {
  return splits.size() > 1 && !go_forward_in_time(rows, splits);
}

Index fewest_training_rows(const Splits& splits, Index row_count) {
  Index fewest = row_count;
  for (const Split& split : splits) fewest = std::min(fewest, split.training_count(row_count));
  return fewest;
}

Split within(std::span<const Index> positions, const Split& split) {
  return {gather<Index>(positions, split.test), gather<Index>(positions, split.training_rows(std::ssize(positions))),
          split.tag, split.stratified, split.auxiliary};
}

void require_in_range(std::span<const Index> positions, Index row_count, std::string_view source) {
  for (const Index row : positions) {
    if (row < 0 || row >= row_count) throw Failure(fmt::format("{} names row {} of only {}", source, row, row_count));
  }
}

void require_sound(const Splits& splits, Index row_count, const Component& source) {
  std::vector<const Split*> tested_by(row_count);
  for (const Split& split : splits) {
    require_in_range(split.test, row_count, source.title());
    if (split.test.empty() || split.training_count(row_count) <= 0) {
      throw Breach(source, "gave a split with no training or no test rows");
    }
    for (const Index row : split.test) {
      if (std::exchange(tested_by[row], &split) == &split) {
        throw Breach(source, fmt::format("gave a split that tests row {} twice", row));
      }
    }
    if (!split.training) continue;
    require_in_range(*split.training, row_count, source.title());
    for (const Index row : *split.training) {
      if (tested_by[row] == &split && !split.auxiliary) {
        throw Breach(source, fmt::format("gave a split that both trains and tests on row {}", row));
      }
    }
  }
}

}  // namespace foldwise
