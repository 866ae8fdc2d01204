#pragma once

#include <foldwise/model.hpp>
#include <mutex>

#include "registry/call.hpp"
#include "registry/catalog.hpp"
#include "saved/model_file.hpp"

namespace foldwise {

/// What stands behind a SavedModel.
class Predictor {
 public:
  /// No plugin is called until one is needed, so a study can make a model without running a stranger's code in its
  /// host.
  Predictor(std::shared_ptr<const Catalog> catalog, ModelFile file);

  [[nodiscard]] const ModelFile& file() const { return file_; }

  /// Hands the state to its plugin. Throws InvalidInput if that is missing, or refuses it.
  void load() const;

  /// `raw` is laid out like Data::values. Threads take turns, and the model may spread each call over the idle ones.
  [[nodiscard]] PredictionStore predict(const Matrix& raw) const;

 private:
  [[nodiscard]] Instance restore(std::string_view kind, const ModelFile::Named& named) const;

  std::shared_ptr<const Catalog> catalog_;
  Services services_;
  ModelFile file_;
  Encoder encoder_;
  mutable std::recursive_mutex mutex_;
  mutable std::optional<Instance> model_;
  mutable std::optional<Instance> rule_;
  mutable std::unique_ptr<Fitted> fitted_;
};

}  // namespace foldwise
