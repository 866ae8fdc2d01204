#pragma once

#include <algorithm>
#include <foldwise/loss.hpp>

#include "cost_table.hpp"

namespace foldwise::losses {

class Cost final : public Loss {
 public:
  static Description describe() {
    return {.name = "cost",
            .summary = "A cost for each pair of true class and decision",
            .details =
                "The file has a header such as \"truth,no,yes\" that names the decisions, then a line for each true "
                "class, such as \"yes,5,0\". Given probabilities, the decision is the Bayes rule: the l with the least "
                "sum over k of cost(k, l) P(k | x).",
            .capabilities = can::classification | can::threshold,
            .parameters = {{.name = "file", .summary = "The cost matrix, as CSV", .type = ParameterType::file}}};
  }

  explicit Cost(const Setting& setting) : table_(setting.at("file")) {}

  [[nodiscard]] Range range() const override { return table_.range(); }

  void evaluate(const Rows& rows, const Predictions& predictions, std::span<double> values,
                const Context& /*context*/) const override {
    const std::vector<double> costs = table_.matrix_for(rows.class_names);
    for (Index row = 0; row < rows.count(); ++row) {
      values[row] = costs[rows.label(row) * rows.class_count() + static_cast<Index>(predictions.values[row])];
    }
  }

  void decide(const Classes& classes, const Matrix& probabilities, std::span<double> labels,
              const Context& /*context*/) const override {
    const std::vector<double> costs = table_.matrix_for(classes.names);
    const Index class_count = probabilities.columns;
    std::vector<double> risks;
    for (Index row = 0; row < probabilities.rows; ++row) {
      risks.assign(class_count, 0);
      for (Index truth = 0; truth < class_count; ++truth) {
        for (Index decision = 0; decision < class_count; ++decision) {
          risks[decision] += costs[truth * class_count + decision] * probabilities(row, truth);
        }
      }
      labels[row] = static_cast<double>(std::min_element(risks.begin(), risks.end()) - risks.begin());
    }
  }

 private:
  CostTable table_;
};

}  // namespace foldwise::losses
