// The bundled components, loaded from their built libraries and called through the C contract, as the host calls them.
#pragma once

#include <string_view>

#include "options/messages.hpp"
#include "registry/call.hpp"
#include "registry/catalog.hpp"
#include "registry/handles.hpp"
#include "registry/model_handle.hpp"

namespace foldwise::testing {

/// Every plugin that is built. FOLDWISE_CPU=baseline chooses the builds without AVX2.
const Catalog& bundled();

/// `Call call(services(), seed)` converts to a Context, and has `warnings()`.
inline Services services(const std::atomic<bool>* cancel = nullptr) { return {&bundled(), cancel}; }

/// Runs `work`, and spells the options in a refusal as the command would.
template <class Work>
auto with_flags(const Work& work) {
  try {
    return work();
  } catch (const InvalidInput& error) {
    throw InvalidInput(spelled(error.what()));
  }
}

/// Wrap it in the handle of its kind, from registry/handles.hpp; a loss through `as_loss`.
Instance instance(std::string_view kind, std::string_view spec);

inline ModelHandle model(std::string_view spec) { return ModelHandle(instance("model", spec)); }

/// Every setting of a search such as "knn:k=1..5", for ModelHandle::path and ModelHandle::folds.
std::vector<ModelHandle> models(std::string_view spec, const DataSummary* data = nullptr);

Splits splits(std::string_view spec, const Rows& rows, std::uint64_t seed = 0);

/// Owns what a TrainingSet views.
struct Sample {
  std::vector<double> features{};  ///< Row-major.
  std::vector<double> targets{};
  Index class_count = 0;  ///< At most 26; they are named a, b, c...
  std::vector<double> weights{};
  Indices groups{};
  std::vector<double> times{};

  [[nodiscard]] Matrix matrix() const;
  [[nodiscard]] Rows rows() const;
  /// Its columns are numeric, unscaled and named x1, x2...
  [[nodiscard]] TrainingSet training(Outputs outputs = {}) const;
  [[nodiscard]] Sample subset(std::span<const Index> positions) const;
};

PredictionStore predict(Fitted& fitted, const Matrix& features, Index class_count, Outputs outputs = {});

/// The largest absolute difference; infinite if the lengths differ or a value is NaN.
double distance(std::span<const double> a, std::span<const double> b);

}  // namespace foldwise::testing
