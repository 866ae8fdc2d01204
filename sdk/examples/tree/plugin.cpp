// A regression and classification tree, with weights, probabilities, facts, saving, and a `path` over depths.
#include <map>

#include "growth.hpp"

namespace example {

class FittedTree final : public Fitted {
 public:
  explicit FittedTree(Tree tree) : tree_(std::move(tree)) {}

  void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
    tree_.predict(features, std::ssize(tree_.lefts), out);
  }

  [[nodiscard]] NamedNumbers facts() const override {
    return {{"example.leaves", std::count(tree_.lefts.begin(), tree_.lefts.end(), 0)}};
  }

  void save(ByteWriter& state) const override { tree_.save(state); }

 private:
  Tree tree_;
};

class TreeModel final : public Model {
 public:
  static Description describe() {
    return {.name = "example.tree",
            .summary = "A regression or classification tree",
            .capabilities = can::regression | can::classification | can::weights | can::probabilities,
            .parameters = {{.name = "depth",
                            .summary = "The most cuts from the root to a leaf",
                            .type = ParameterType::integer,
                            .range = {0, 64},
                            .default_search = "1..10",
                            .simpler = Simpler::lower},
                           {.name = "leaf",
                            .summary = "The fewest rows in a leaf",
                            .type = ParameterType::integer,
                            .range = at_least(1),
                            .default_value = "5",
                            .simpler = Simpler::higher}}};
  }

  explicit TreeModel(const Setting& setting) : depth_(setting.integer("depth")), least_leaf_(setting.integer("leaf")) {}

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override {
    return std::make_unique<FittedTree>(Growth(training, least_leaf_, context).grow(depth_));
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& /*context*/) const override {
    return std::make_unique<FittedTree>(Tree::load(state));
  }

  /// A shallow tree is the top of a deep one, so each leaf size needs only its deepest.
  static void path(std::span<const TreeModel* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& put, const Context& context) {
    std::map<Index, Index> deepest;
    for (const TreeModel* model : models)
      deepest[model->least_leaf_] = std::max(deepest[model->least_leaf_], model->depth_);
    PredictionStore predictions = PredictionStore::with_room(test.rows, training.rows.class_count(), training.outputs);
    for (const auto& [least_leaf, depth] : deepest) {
      const Tree tree = Growth(training, least_leaf, context).grow(depth);
      for (Index setting = 0; setting < std::ssize(models); ++setting) {
        if (models[setting]->least_leaf_ != least_leaf) continue;
        tree.predict(test, models[setting]->depth_, predictions.buffers());
        put(setting, 0, predictions.view());
      }
    }
  }

 private:
  Index depth_;
  Index least_leaf_;
};

}  // namespace example

FOLDWISE_PLUGIN(example::TreeModel)
