#include "models.hpp"

#include "defaults.hpp"

namespace foldwise::trees {
namespace {

constexpr Capabilities of_all_trees = can::regression | can::classification | can::weights | can::scores |
                                      can::probabilities | can::gaps | can::categories | can::unscaled |
                                      can::scattered_rows;

constexpr Range a_share{.low = 0, .high = 1, .excludes_low = true};

Parameter trees_parameter(const std::string& summary, const std::string& default_value, bool open_ended = false) {
  return {.name = "trees",
          .summary = summary,
          .type = ParameterType::integer,
          .range = {.low = 1, .high = 1e6},
          .default_value = default_value,
          .simpler = Simpler::lower,
          .open_ended = open_ended};
}

Parameter leaf_parameter(const std::string& remark, const std::string& default_value, const std::string& search = "") {
  return {.name = "leaf",
          .summary = "Fewest rows in a leaf" + remark,
          .type = ParameterType::integer,
          .range = at_least(1),
          .default_value = default_value,
          .default_search = search,
          .simpler = Simpler::higher};
}

Parameter extra_parameter(const std::string& remark) {
  return {.name = "extra",
          .summary = "Extremely randomized trees: draw each column's threshold at random" + remark,
          .type = ParameterType::choice,
          .choices = "no,yes",
          .default_value = "no"};
}

std::vector<Parameter> boost_parameters() {
  return {trees_parameter("Rounds; with three or more classes, each adds a tree for every class", "100", true),
          {.name = "rate",
           .summary = "Learning rate: the factor on each tree's predictions",
           .range = a_share,
           .default_value = "0.1"},
          {.name = "leaves",
           .summary = "Most leaves in a tree",
           .type = ParameterType::integer,
           .range = at_least(2),
           .default_value = "31",
           .simpler = Simpler::lower},
          leaf_parameter("", "10"),
          {.name = "features",
           .summary = "Share of the columns drawn at random for each tree",
           .range = a_share,
           .default_value = "1"},
          {.name = "rows",
           .summary = "Share of the rows drawn at random for each tree",
           .range = a_share,
           .default_value = "0.8"},
          {.name = "lambda",
           .summary = "L2 penalty on the values of the leaves; 1 counts like one row of the mean weight",
           .range = at_least(0),
           .default_value = "1"},
          extra_parameter(""),
          {.name = "patience",
           .summary =
               "Stop after this many rounds without improvement on a held-out fifth of the rows, then refit; 0 is off",
           .type = ParameterType::integer,
           .range = at_least(0),
           .default_value = "0"}};
}

std::optional<Index> integer_if_any(const Setting& setting, std::string_view name) {
  return setting.has(name) ? std::optional(setting.integer(name)) : std::nullopt;
}

}  // namespace

Description SingleTree::describe() {
  return {
      .name = "tree",
      .summary = "Decision tree",
      .details =
          "Splits the rows again and again by the threshold or the set of levels that most lowers the squared error, "
          "or the Gini impurity of classes (Breiman et al. 1984). A leaf predicts its weighted mean, or its classes' "
          "shares. Thresholds are exact for a column of up to 255 distinct values, and are otherwise quantiles.",
      .capabilities = of_all_trees,
      .parameters = {{.name = "depth",
                      .summary = "Most splits from the root to a leaf; by default there is no limit",
                      .type = ParameterType::integer,
                      .range = at_least(1),
                      .simpler = Simpler::lower},
                     leaf_parameter("", "5", "1,2,5,10,20,50,100")}};
}

SingleTree::SingleTree(const Setting& setting)
    : TreeModel({.depth = integer_if_any(setting, "depth"), .leaf = setting.integer("leaf")}, 1) {}

Description Forest::describe() {
  return {
      .name = "forest",
      .summary = "Random forest",
      .details =
          "The mean of deep trees, each grown on a bootstrap sample, with columns drawn at random in every node "
          "(Breiman 2001). Probabilities are the leaves' mean shares, with one more vote that is divided among all "
          "the classes, so that none is 0.",
      .capabilities = of_all_trees,
      .parameters = {trees_parameter(
                         "Number of trees; at the normal effort a study uses 200, or 100 from 2,000 rows on", "200"),
                     {.name = "features",
                      .summary = "Share of the columns tried at each split; by default half of them for numbers, "
                                 "and the square root of their number for classes",
                      .range = a_share},
                     leaf_parameter("; by default 1 for every 25,000 rows, rounded up", ""),
                     extra_parameter(", and grow every tree on all the rows")},
      .most_rows = 100'000};
}

std::vector<double> Forest::search(std::string_view parameter, const DataSummary& data) {
  if (parameter != "trees") return {};
  return {static_cast<double>(forest_size(data))};
}

Forest::Forest(const Setting& setting)
    : TreeModel({.features = setting.has("features") ? std::optional(setting.real("features")) : std::nullopt,
                 .leaf = integer_if_any(setting, "leaf"),
                 .extra = setting.text("extra") == "yes"},
                setting.integer("trees")) {}

Description Boost::describe() {
  return {
      .name = "boost",
      .summary = "Gradient-boosted trees",
      .details =
          "A sum of small trees, each fitted to the gradient of the loss that those before it leave (Friedman 2001). "
          "Classes are fitted by the log loss. Numbers are fitted by the study's loss if that is the absolute, "
          "pinball, Huber, Poisson or gamma loss, and otherwise by the squared error. By default it tries a few "
          "settings, each with a range of numbers of trees.",
      .capabilities = of_all_trees,
      .parameters = boost_parameters(),
      .tuning_rows = 30'000};
}

std::vector<std::string> Boost::portfolio(const DataSummary& data) { return boost_portfolio(data); }

Boost::Boost(const Setting& setting)
    : TreeModel({.rate = setting.real("rate"),
                 .leaves = setting.integer("leaves"),
                 .leaf = setting.integer("leaf"),
                 .features = setting.real("features"),
                 .rows = setting.real("rows"),
                 .lambda = setting.real("lambda"),
                 .extra = setting.text("extra") == "yes",
                 .patience = setting.integer("patience")},
                setting.integer("trees")) {}

}  // namespace foldwise::trees
