#pragma once

#include <filesystem>
#include <foldwise/context.hpp>
#include <foldwise/description.hpp>
#include <memory>

#include "kinds.hpp"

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
  [[nodiscard]] const fw_component* c() const { return table_; }

  /// The table of an interface or extension, or null.
  template <class Table>
  [[nodiscard]] const Table* query(const char* id) const {
    return static_cast<const Table*>(table_->query(table_, id));
  }

  [[nodiscard]] bool offers(const char* id) const { return query<void>(id) != nullptr; }

 private:
  const fw_component* table_;
  std::string kind_;
  Description description_;
  std::filesystem::path library_;
  bool bundled_;
};

/// Whether one of them cannot bear two calls at once.
bool any_is_serial(std::span<const Component* const> components);

/// A component with a setting. Copies share the plugin's object.
class Instance {
 public:
  Instance(const Component& component, Setting setting, const Context& context);

  [[nodiscard]] const Component& component() const { return *component_; }
  [[nodiscard]] const Setting& setting() const { return state_->setting; }
  [[nodiscard]] const fw_instance* c() const { return state_->object.get(); }

 private:
  struct State {
    Setting setting;
    std::unique_ptr<fw_instance, void (*)(fw_instance*)> object;
  };

  const Component* component_;
  std::shared_ptr<const State> state_;
};

}  // namespace foldwise
