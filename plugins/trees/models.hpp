// The three components, with their parameters and defaults.
#pragma once

#include "bagging.hpp"
#include "boosting.hpp"
#include "tree_model.hpp"

namespace foldwise::trees {

class SingleTree final : public TreeModel<SingleTree, TreeOptions> {
 public:
  static Description describe();
  explicit SingleTree(const Setting& setting);
};

class Forest final : public TreeModel<Forest, ForestOptions> {
 public:
  static Description describe();
  static std::vector<double> search(std::string_view parameter, const DataSummary& data);
  explicit Forest(const Setting& setting);
};

class Boost final : public TreeModel<Boost, BoostOptions> {
 public:
  static Description describe();
  static std::vector<std::string> portfolio(const DataSummary& data);
  explicit Boost(const Setting& setting);
};

}  // namespace foldwise::trees
