#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "pipeline/fitted_pipeline.hpp"
#include "registry/call.hpp"
#include "registry/catalog.hpp"
#include "saved/expectations.hpp"
#include "saved/matrix_input.hpp"
#include "saved/model_file.hpp"

namespace foldwise {

/// The implementation of SavedModel: a model file, and the plugins' objects that are loaded from it.
class Predictor {
 public:
  /// No plugin is called before `load` or `predict`. A study that ran an outside plugin only in workers can thus return
  /// a model without running that plugin in the main process.
  Predictor(SharedCatalog catalog, ModelFile file);

  [[nodiscard]] const ModelFile& file() const { return file_; }
  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
  [[nodiscard]] std::span<const Expectation> expectations() const { return expectations_; }

  /// The model's component. Throws InvalidInput if no loaded plugin has it.
  [[nodiscard]] const Component& model() const;

  /// Whether the model, or a member of its blend, is a guest. Throws as `model` does.
  [[nodiscard]] bool has_guest() const;

  /// Made at the first call, and then shared by all threads.
  [[nodiscard]] const MatrixMatcher& matrix_matcher() const;

  /// Loads the state into the plugins at once. Throws InvalidInput if one is missing or refuses its state.
  void load() const;

  /// Thread-safe. The model may also spread one call over idle threads. `sides` has one column for each side column of
  /// the schema.
  [[nodiscard]] PredictionStore predict(const FeatureStore& features, const FeatureStore& sides = {}) const;

  /// A quantile of each row's predictive distribution, for a model that has_quantiles.
  [[nodiscard]] std::vector<double> predict_quantile(const FeatureStore& features, const FeatureStore& sides,
                                                     double probability) const;

 private:
  /// The file's model, or one member of its blend.
  struct Loaded {
    const Component* model;
    Outputs asked;
    FittedPipeline pipeline;
    double weight;
  };

  /// A fitted model serves one thread at a time, so each concurrent call to `predict` gets a copy of its own.
  struct Copy {
    std::optional<Instance> rule{};
    std::vector<Loaded> parts{};  ///< Empty until it is loaded.
  };
  class Lease;

  [[nodiscard]] Loaded load(const ModelFile& part) const;
  void load(Copy& copy) const;
  [[nodiscard]] PredictionStore predict(const Copy& copy, const FeatureStore& features,
                                        const FeatureStore& sides) const;
  [[nodiscard]] PredictionStore predict(const Loaded& part, const FeatureStore& features, const FeatureStore& sides,
                                        const Context& context) const;
  [[nodiscard]] const Component& component(std::string_view kind, const std::string& name,
                                           bool bundled_after_1_0) const;
  [[nodiscard]] Instance restore(const Component& component, const Setting& stored) const;

  SharedCatalog catalog_;
  Services services_;
  ModelFile file_;
  Schema guest_schema_;
  SideHeaders side_headers_;
  std::vector<Expectation> expectations_;

  mutable std::once_flag matcher_made_;
  mutable std::optional<MatrixMatcher> matcher_;
  mutable std::mutex mutex_;
  mutable std::condition_variable copy_returned_;
  mutable std::list<Copy> idle_copies_;
  mutable int busy_copies_ = 0;
};

}  // namespace foldwise
