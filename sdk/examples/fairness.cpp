// A fairness metric: how far apart the groups of a side column are in their rate of positive predictions.
//
//     foldwise compare loans.csv --target repaid --plugin fairness.so --metric example.gap:by=sex
#include <algorithm>
#include <foldwise/plugin.hpp>
#include <map>

using namespace foldwise;

namespace {

class Gap : public SetLoss {
 public:
  static Description describe() {
    return {.name = "example.gap",
            .summary = "The highest rate of positive predictions in a group, minus the lowest",
            .details =
                "Among all rows, this is the difference in demographic parity. Among the rows whose class is positive, "
                "it is the gap in true-positive rates, or in equal opportunity. Chance alone makes small groups "
                "differ, so the gap is biased upward on small test sets. It is undefined with fewer than two groups.",
            .capabilities = can::binary | can::weights,
            .parameters = {{.name = "by", .summary = "The column of the groups", .type = ParameterType::column},
                           {.name = "among",
                            .summary = "The rows that count, by their true class",
                            .type = ParameterType::choice,
                            .choices = "all,positives",
                            .default_value = "all"}}};
  }

  explicit Gap(const Setting& setting)
      : by_(setting.text("by")), only_positives_(setting.text("among") == "positives") {}

  [[nodiscard]] Range range() const override { return {0, 1}; }

  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override {
    const Matrix::Sides::View group = rows.sides.named(by_);
    std::map<double, Tally> tallies;
    for (Index row = 0; row < rows.count(); ++row) {
      if (group[row] != std::floor(group[row]))
        throw InvalidInput(by_ + " has fractions, so it names no groups. Choose a column of categories or codes.");
      if (only_positives_ && rows.label(row) != 1) continue;
      Tally& tally = tallies[group[row]];
      tally.weight += rows.weight(row);
      if (predictions.values[row] == 1) tally.predicted_positive += rows.weight(row);
    }
    if (tallies.size() < 2) return undefined;

    std::vector<double> rates;
    rates.reserve(tallies.size());
    for (const auto& [code, tally] : tallies) rates.push_back(tally.predicted_positive / tally.weight);
    const auto [lowest, highest] = std::minmax_element(rates.begin(), rates.end());
    return *highest - *lowest;
  }

 private:
  struct Tally {
    double weight = 0;
    double predicted_positive = 0;
  };

  std::string by_;
  bool only_positives_;
};

}  // namespace

FOLDWISE_PLUGIN(Gap)
