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

/// What stands behind a SavedModel.
class Predictor {
 public:
  /// No plugin is called until one is needed, so a study can make a model without running a stranger's code in its
  /// host.
  Predictor(SharedCatalog catalog, ModelFile file);

  [[nodiscard]] const ModelFile& file() const { return file_; }
  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
  [[nodiscard]] std::span<const Expectation> expectations() const { return expectations_; }

  /// Throws InvalidInput if no loaded plugin has it.
  [[nodiscard]] const Component& model() const;

  /// Whether the model, or a member of its blend, is a guest. Throws as `model` does.
  [[nodiscard]] bool has_guest() const;

  /// Made at the first call, and then shared by all threads.
  [[nodiscard]] const MatrixMatcher& matrix_matcher() const;

  /// Hands the state to its plugin. Throws InvalidInput if that is missing, or refuses it.
  void load() const;

  /// Threads may call it at once, and the model may spread a call over the idle ones. `sides` has a column for each
  /// of the schema's.
  [[nodiscard]] PredictionStore predict(const FeatureStore& features, const FeatureStore& sides = {}) const;

  /// The same, from the predictive distribution of a model that has one.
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

  /// One thread uses a fitted model at a time, so each that predicts at once has a copy of its own.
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
