#pragma once

#include <fmt/core.h>

#include <foldwise/splitter.hpp>

#include "timeline.hpp"

namespace foldwise::splitters {

class TimeSeries final : public Splitter {
 public:
  static Description describe() {
    return {.name = "timeseries",
            .summary = "Train on the past and test on what follows, k times",
            .details =
                "Cuts the rows, in time order or else in file order, into k + 1 blocks, of which the first takes the "
                "remainder. Split j trains on the first j blocks and tests on the next. Equal times share a block. "
                "The earlier rows of a group that is tested are not trained on.",
            .capabilities = can::groups | can::times,
            .parameters = {{.name = "k",
                            .summary = "The number of splits",
                            .type = ParameterType::integer,
                            .range = at_least(1),
                            .default_value = "5"},
                           {.name = "gap",
                            .summary = "How many distinct times to leave out before each test block",
                            .type = ParameterType::integer,
                            .range = at_least(0),
                            .default_value = "0"}}};
  }

  explicit TimeSeries(const Setting& setting) : count_(setting.integer("k")), gap_(setting.integer("gap")) {}

  [[nodiscard]] Splits split(const Rows& rows, const Context& context) const override {
    const Timeline timeline(rows);
    const Index steps = timeline.step_count();
    if (steps <= count_) {
      throw InvalidInput(fmt::format("timeseries:k={} needs more than {} {}, but has {}. Lower k, or use more data.",
                                     count_, count_, rows.times.empty() ? "rows" : "distinct times", steps));
    }
    const Index block = rows.count() / (count_ + 1);
    const auto cut = [&](Index blocks_after, Index previous) {
      if (blocks_after == 0) return steps;
      return timeline.step_after(rows.count() - blocks_after * block, previous + 1, steps - blocks_after);
    };
    Splits splits;
    Index first = cut(count_, 0);
    for (Index left = count_; left > 0; --left) {
      context.throw_if_cancelled();
      const Index end = cut(left - 1, first);
      splits.push_back(timeline.split(first, end, gap_));
      first = end;
    }
    return splits;
  }

 private:
  Index count_;
  Index gap_;
};

}  // namespace foldwise::splitters
