// A model of the tests' own, which can be given any capabilities.
#pragma once

#include <foldwise/plugin.hpp>

namespace foldwise::testing {

/// It is called "own", and predicts `Answer` for every row.
template <Capabilities Takes, int Answer = 0>
struct OwnModel : Model {
  struct Constant : Fitted {
    void predict(const Matrix& /*features*/, const PredictionBuffers& out, const Context& /*context*/) override {
      std::fill(out.values.begin(), out.values.end(), Answer);
    }
    void save(ByteWriter& /*state*/) const override {}
  };

  /// What the last fit was given.
  struct Seen {
    std::vector<double> cells;
    std::vector<std::string> sources;
    Indices kinds;
    Indices level_counts;
    const double* first_row;
  };
  static inline Seen seen;

  static Description describe() { return {.name = "own", .capabilities = can::regression | Takes}; }

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& /*context*/) const override {
    seen = {.first_row = training.row(0).data()};
    for (Index row = 0; row < training.features.rows; ++row)
      seen.cells.insert(seen.cells.end(), training.row(row).begin(), training.row(row).end());
    for (const Column* column : training.columns) {
      seen.sources.emplace_back(column->source);
      seen.kinds.push_back(column->kind);
      seen.level_counts.push_back(column->level_count);
    }
    return std::make_unique<Constant>();
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& /*state*/, const Context& /*context*/) const override {
    return std::make_unique<Constant>();
  }
};

}  // namespace foldwise::testing
