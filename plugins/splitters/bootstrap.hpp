#pragma once

#include <foldwise/random.hpp>
#include <foldwise/splitter.hpp>

#include "parameters.hpp"
#include "units.hpp"

namespace foldwise::splitters {

class Bootstrap final : public Splitter {
 public:
  static Description describe() {
    return {.name = "bootstrap",
            .summary = "Train on a draw with replacement and test on the rest",
            .details =
                "Draws as many rows, or groups, as there are; about 36.8% are left out and tested (Efron 1983). A draw "
                "that leaves none out is skipped.",
            .capabilities = can::groups,
            .parameters = {repeats_parameter("200")}};
  }

  explicit Bootstrap(const Setting& setting) : repeats_(setting.integer("repeats")) {}

  [[nodiscard]] Splits split(const Rows& rows, const Context& context) const override {
    const Units units(rows);
    units.require(2, "bootstrap");
    require_room(repeats_, 1, rows.count(), context);
    Random random(context.seed());
    Splits splits;
    for (Index repeat = 0; repeat < repeats_; ++repeat) {
      context.throw_if_cancelled();
      Split split = draw(units, random);
      split.tag = std::ssize(splits);
      if (split.test.empty()) {
        context.warn("a bootstrap draw left no row out and was skipped");
      } else {
        splits.push_back(std::move(split));
      }
    }
    if (splits.empty()) throw InvalidInput("no bootstrap draw left a row out. Raise repeats, or use more data.");
    return splits;
  }

 private:
  static Split draw(const Units& units, Random& random) {
    Indices copies(units.count());
    for (Index drawn = 0; drawn < units.count(); ++drawn) ++copies[random.below(units.count())];
    Indices test;
    Indices training;
    training.reserve(units.row_count());
    for (Index row = 0; row < units.row_count(); ++row) {
      const Index count = copies[units.of_row(row)];
      if (count == 0) test.push_back(row);
      training.insert(training.end(), count, row);
    }
    return {.test = std::move(test), .training = std::move(training)};
  }

  Index repeats_;
};

}  // namespace foldwise::splitters
