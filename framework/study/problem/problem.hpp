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
  /// Borrows the data and the options. Throws InvalidInput if an option that all studies share is invalid.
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
  /// The loss as the user typed it, or the name of the default one.
  [[nodiscard]] std::string loss_spec() const {
    return options_.loss.empty() ? std::string(loss_.name()) : options_.loss;
  }
  [[nodiscard]] Capabilities loss_capabilities() const {
    return loss_instance().component().description().capabilities;
  }
  /// All the rows that may be trained on.
  [[nodiscard]] std::span<const Index> own_rows() const { return every_row().first(data_.own_rows); }
  [[nodiscard]] std::span<const Index> every_row() const { return every_row_; }

  /// Configures a loss, and checks that it suits the data by evaluating it on made-up predictions.
  [[nodiscard]] Instance configure_loss(const std::string& spec) const;

  /// A hash of --seed, the `purpose` and the `rows`. It does not depend on the order in which work is done.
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

/// The task's name for messages ("regression", "two classes" or "several classes"), and the capability that a component
/// needs for that task.
std::pair<std::string, Capabilities> task_of(const Data& data);

/// The name of the column that the user means by `typed`, which may be its number in the file, from 1. A column's name
/// takes precedence over a number. Text that is neither is returned as it is.
std::string name_of_column(const Data& data, const std::string& typed);
/// The outputs that a model must give for the loss to be computed.
Outputs needs_of(const Component& loss);

}  // namespace foldwise
