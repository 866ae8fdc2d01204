#pragma once

#include <filesystem>
#include <foldwise/host/export.hpp>
#include <foldwise/host/options.hpp>
#include <foldwise/plugin.hpp>
#include <memory>

namespace foldwise {

struct ComponentInfo {
  std::string kind{};
  Description description{};
  /// The optional tables that it offers, among "path", "folds", "search", "portfolio", "save", "rule", "domain" and
  /// "objective".
  std::vector<std::string> extensions{};
  std::filesystem::path library{};  ///< Empty for a class of the application's own.
};

class Catalog;

/// The methods that studies can name. Any number of studies may use one at once, but not while it is added to.
class FOLDWISE_API Registry {
 public:
  /// Throws InvalidInput.
  explicit Registry(const RegistryOptions& options = {});
  Registry(Registry&&) = default;
  Registry& operator=(Registry&&) = default;

  /// Adds the application's own components, written as they would be for a plugin.
  template <class... Classes>
  void add() {
    add(bridge::plugin_of<Classes...>());
  }
  void add(const fw_plugin* plugin);

  [[nodiscard]] std::vector<ComponentInfo> components() const;
  /// The components that "NAME" or "KIND/NAME" stands for. Throws InvalidInput if there is none.
  [[nodiscard]] std::vector<ComponentInfo> describe(const std::string& name) const;
  /// Returns `roles` together with the columns that a study's specs name: side columns, as in "glm:exposure=years", and
  /// the free text and dates of its steps, as in "text:on=title". Read the study's Dataset with the result.
  [[nodiscard]] Roles roles_for(const StudyOptions& study, Roles roles) const;
  /// Warnings about libraries that were skipped.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// Notes about outside components that have the name of one that was bundled after 1.0, and so are used in its place.
  [[nodiscard]] std::vector<std::string> notes() const;
  [[nodiscard]] const std::string& cpu() const { return cpu_; }

  /// From now on, a component that is not bundled and that crashes or exits in this process is named on standard
  /// error, and the process ends with status 1. This installs signal handlers, so only an application should call it.
  static void report_crashes();

  /// For the library's own use.
  [[nodiscard]] std::shared_ptr<const Catalog> catalog() const { return catalog_; }

 private:
  std::shared_ptr<Catalog> catalog_;
  std::vector<std::string> warnings_;
  std::string cpu_;
};

class Ranks;

/// This process's part in an MPI job, for Executor::mpi. Rank 0 runs studies while the others serve.
class FOLDWISE_API MpiJob {
 public:
  /// Initializes MPI if the application has not, and then finalizes it at its end. Throws InvalidInput if Foldwise was
  /// built without MPI, if MPI was finalized already, or if it was initialized for a single thread.
  MpiJob();
  /// If ranks are still at work or waiting for this one, it can only abort the whole job. So catch and report an error
  /// while this object still lives.
  ~MpiJob();

  /// The status of such an abort, which is otherwise 1.
  void set_exit_status(int status);

  [[nodiscard]] bool is_rank_zero() const;
  /// Returns when rank 0's MpiJob ends.
  void serve(const Registry& registry) const;

 private:
  std::unique_ptr<Ranks> ranks_;
};

}  // namespace foldwise
