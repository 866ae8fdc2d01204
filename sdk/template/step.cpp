#include <algorithm>
#include <foldwise/step.hpp>

using namespace foldwise;

// A ColumnStep changes each column on its own. To mix, add or drop columns, derive from Step; see transform.hpp.
struct MyStep : ColumnStep<MyStep> {
  using Limits = std::array<double, 2>;

  static Description describe() {
    return {.name = "@NAME@",
            .summary = "Winsorizes: clips each number to quantiles of the training rows",
            .capabilities = can::regression | can::classification | can::on_numbers | can::unscaled,
            .parameters = {{.name = "tail",
                            .summary = "The share of the training rows to clip at each end",
                            .range = {.low = 0, .high = 0.5, .excludes_high = true},
                            .default_value = "0.05"}}};
  }

  explicit MyStep(const Setting& setting) : tail(setting.real("tail")) {}

  Limits learn(std::vector<double> cells, const Rows& /*rows*/) const {
    std::sort(cells.begin(), cells.end());
    const auto clipped = static_cast<std::size_t>(tail * static_cast<double>(cells.size()));
    return {cells[clipped], cells[cells.size() - 1 - clipped]};
  }

  static double apply(double cell, const Limits& limits) { return std::min(std::max(cell, limits[0]), limits[1]); }

  double tail;
};

FOLDWISE_PLUGIN(MyStep)
