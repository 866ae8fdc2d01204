#pragma once

#include "data/data.hpp"
#include "engine/task.hpp"
#include "registry/call.hpp"
#include "registry/catalog.hpp"
#include "registry/handles.hpp"

namespace foldwise {

/// What a study is about: the data, the options and the loss. It never changes, so every thread may read it.
class Problem {
 public:
  /// Borrows the data and the options. Throws InvalidInput for the options that all studies share.
  Problem(SharedCatalog catalog, const Data& data, const StudyOptions& options);
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;

  [[nodiscard]] const SharedCatalog& catalog() const { return catalog_; }
  [[nodiscard]] const Data& data() const { return data_; }
  [[nodiscard]] const StudyOptions& options() const { return options_; }
  [[nodiscard]] const Services& services() const { return services_; }
  [[nodiscard]] const TaskSettings& task_settings() const { return task_settings_; }
  [[nodiscard]] const Instance& loss_instance() const { return task_settings_.loss; }
  [[nodiscard]] const LossHandle& loss() const { return loss_; }
  /// All the rows that may be trained on.
  [[nodiscard]] std::span<const Index> own_rows() const { return every_row().first(data_.own_rows); }
  [[nodiscard]] std::span<const Index> every_row() const { return every_row_; }

  /// A loss that is checked against the data by a trial on made-up predictions.
  [[nodiscard]] Instance configure_loss(const std::string& spec) const;

  /// A seed from the study's own, what it is for, and the rows concerned.
  [[nodiscard]] std::uint64_t seed_for(std::string_view purpose, std::span<const Index> rows = {}) const;

 private:
  SharedCatalog catalog_;
  const Data& data_;
  const StudyOptions& options_;
  Services services_;
  TaskSettings task_settings_;
  LossHandle loss_;
  Indices every_row_;
};

/// "regression", "two classes" or "several classes", and the capability that it takes.
std::pair<std::string, Capabilities> task_of(const Data& data);

/// What a loss needs of a model.
Outputs needs_of(const Component& loss);

}  // namespace foldwise
