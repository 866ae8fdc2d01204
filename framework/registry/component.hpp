#pragma once

#include <foldwise/guest.h>

#include <filesystem>
#include <foldwise/context.hpp>
#include <foldwise/description.hpp>
#include <memory>
#include <mutex>
#include <optional>

#include "kinds.hpp"
#include "system/crashes.hpp"
#include "system/threads.hpp"

namespace foldwise {

/// One method that the host knows.
class Component {
 public:
  /// Throws InvalidInput if `table` breaks the contract. `library` is empty for an application's own class.
  Component(const fw_component* table, std::filesystem::path library, bool bundled);

  [[nodiscard]] const std::string& kind() const { return kind_; }
  /// As the descriptor of its kind says.
  [[nodiscard]] CalledBy called_by() const;
  [[nodiscard]] const std::string& name() const { return description_.name; }
  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] bool has(Capabilities wanted) const { return description_.has(wanted); }
  [[nodiscard]] const std::filesystem::path& library() const { return library_; }
  [[nodiscard]] bool bundled() const { return bundled_; }
  /// Whether it is bundled, but Foldwise 1.0 lacked it. An outside component of the same name then shadows it.
  [[nodiscard]] bool bundled_after_1_0() const;
  /// Null unless it is a model that reads the application's own rows.
  [[nodiscard]] const fw_model_guest* guest() const { return guest_; }
  [[nodiscard]] const fw_component* c() const { return table_; }

  /// For messages: "the loss acme.loss in /plugins/acme.so".
  [[nodiscard]] const std::string& title() const { return suspect_.title; }
  [[nodiscard]] const Suspect& suspect() const { return suspect_; }

  /// Runs `work`, which calls into the component. Every such call must go through here, so that a crash is attributed
  /// to the outside component that was running, and so that calls to a serial component take its lock.
  template <class Work>
  void enter(const Work& work) const {
    std::optional<SuspectScope> scope;
    if (!bundled_) scope.emplace(&suspect_);
    if (serial_mutex_ == nullptr) return work();
    const std::lock_guard lock(*serial_mutex_);
    without_other_work(std::cref(work));
  }

  /// The table of an interface or extension, or null.
  template <class Table>
  [[nodiscard]] const Table* query(const char* id) const {
    const void* table = nullptr;
    enter([&] { table = table_->query(table_, id); });
    return static_cast<const Table*>(table);
  }

  [[nodiscard]] bool offers(const char* id) const { return query<void>(id) != nullptr; }

 private:
  const fw_component* table_;
  std::string kind_;
  Description description_;
  std::filesystem::path library_;
  bool bundled_;
  const fw_model_guest* guest_ = nullptr;
  Suspect suspect_;
  /// Null unless the component is serial. It is recursive because a splitter may call itself through the split service.
  std::recursive_mutex* serial_mutex_ = nullptr;
};

class GuardedLoss;

/// A component with a setting. Copies share the plugin's object.
class Instance {
 public:
  Instance(const Component& component, Setting setting, const Context& context);

  [[nodiscard]] const Component& component() const { return *component_; }
  [[nodiscard]] const Setting& setting() const { return state_->setting; }
  [[nodiscard]] const fw_instance* c() const { return state_->object.get(); }
  /// Whether it is a model or a step that can be given sparse rows.
  [[nodiscard]] bool takes_sparse() const;
  /// Null unless it is a loss that is not bundled, or that has a domain.
  [[nodiscard]] const GuardedLoss* guarded_loss() const { return state_->guarded_loss.get(); }

 private:
  struct State {
    Setting setting;
    std::shared_ptr<fw_instance> object;
    std::shared_ptr<const GuardedLoss> guarded_loss;
  };

  const Component* component_;
  std::shared_ptr<const State> state_;
};

}  // namespace foldwise
