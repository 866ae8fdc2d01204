// Components that name side columns, and refuse the sort that they cannot use. With the fault first-side, each takes
// the first side column for its own.
#pragma once

#include <algorithm>
#include <foldwise/plugin.hpp>

namespace faulty {

using namespace foldwise;

struct NamesColumn {
  static std::vector<Parameter> parameters() {
    return {{.name = "column", .type = ParameterType::column},
            {.name = "fault", .type = ParameterType::text, .default_value = "none"}};
  }

  explicit NamesColumn(const Setting& setting) : column(setting.text("column")), fault(setting.text("fault")) {}

  [[nodiscard]] double cell(const Matrix::Sides& sides, Index row) const {
    return sides.named(fault == "first-side" ? sides.columns[0]->name : column)[row];
  }

  std::string column;
  std::string fault;
};

/// Needs positive targets and exposures. It predicts a row's exposure plus the sum of its cells.
struct ExposedModel : Model, NamesColumn {
  struct Sum : Fitted, NamesColumn {
    explicit Sum(const NamesColumn& model) : NamesColumn(model) {}

    void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
      Matrix seen = features;
      if (fault == "no-factors") seen.sparse.factors = nullptr;
      std::vector<double> cells(seen.columns);
      for (Index row = 0; row < seen.rows; ++row) {
        // Rows need not lie in order, so one does not end where the next starts.
        if (fault == "in-order" && seen.is_sparse() && row + 1 < seen.rows)
          seen.sparse.ends =
              seen.sparse.starts[row + 1] < seen.sparse.starts[row] ? seen.sparse.starts : features.sparse.ends;
        seen.copy_row(row, cells.data());
        out.values[row] = std::accumulate(cells.begin(), cells.end(), cell(seen.sides, row));
      }
    }
  };

  static Description describe() {
    return {.name = "exposed", .summary = "Goes wrong", .capabilities = can::regression, .parameters = parameters()};
  }

  using NamesColumn::NamesColumn;

  [[nodiscard]] bool takes_sparse() const noexcept { return true; }

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& /*context*/) const override {
    for (Index row = 0; row < training.rows.count(); ++row) {
      if (training.rows.targets[row] <= 0) throw InvalidInput("it needs positive targets");
      if (training.rows.sides.named(column)[row] <= 0) throw InvalidInput("it needs positive exposures");
    }
    return std::make_unique<Sum>(*this);
  }
};

/// Needs a category. Its score is the code of the first row.
struct RegionLoss : SetLoss, NamesColumn {
  static Description describe() {
    return {.name = "region", .summary = "Goes wrong", .capabilities = can::binary, .parameters = parameters()};
  }

  using NamesColumn::NamesColumn;

  [[nodiscard]] double score(const Rows& rows, const Predictions& /*predictions*/) const override {
    if (rows.sides.named(column).levels.empty()) throw InvalidInput("it needs a category");
    return cell(rows.sides, 0);
  }
};

/// Tests the row with the greatest value.
struct PlaceSplitter : Splitter, NamesColumn {
  static Description describe() { return {.name = "place", .summary = "Goes wrong", .parameters = parameters()}; }

  using NamesColumn::NamesColumn;

  [[nodiscard]] Splits split(const Rows& rows, const Context& /*context*/) const override {
    if (rows.count() < 2) throw InvalidInput("too few rows");
    return {{{std::ranges::max(first_indices(rows.count()), {}, [&](Index row) { return cell(rows.sides, row); })}}};
  }
};

}  // namespace faulty
