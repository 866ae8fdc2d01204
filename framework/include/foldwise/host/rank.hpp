#pragma once

#include <filesystem>
#include <foldwise/host/export.hpp>
#include <foldwise/named_numbers.hpp>
#include <foldwise/rows.hpp>

namespace foldwise {

/// The errors of several models on one data set.
struct Standing {
  std::string name{};
  NamedNumbers errors{};  ///< NaN for a model that failed.
  bool higher_is_better = false;
  std::string data_hash{};  ///< If known, to notice one data set given twice.
};

/// Reads the JSON file of `compare` or `assess`. Throws InvalidInput.
FOLDWISE_API Standing read_standing(const std::filesystem::path& result);
/// The same from its text. Messages and the ranking call it by `name`.
FOLDWISE_API Standing standing_from_json(const std::string& name, std::string_view json);

struct RankResult {
  struct Pair {
    std::string a{};
    std::string b{};
    double difference = 0;  ///< The mean rank of a minus that of b.
    bool distinct = false;
  };

  std::vector<std::string> data_sets{};
  NamedNumbers mean_ranks{};  ///< The best first; 1 is best.
  double friedman = undefined;
  double friedman_p = undefined;
  double iman_davenport = undefined;
  double p = undefined;                    ///< The p-value of Iman and Davenport's F.
  double critical_difference = undefined;  ///< Nemenyi's.
  double level = 0.95;
  std::vector<Pair> comparisons{};
  std::vector<std::string> warnings{};
};

/// Friedman's test and Nemenyi's, over independent data sets, for the models that all of them have.
FOLDWISE_API RankResult rank(const std::vector<Standing>& standings, double level = 0.95);

}  // namespace foldwise
