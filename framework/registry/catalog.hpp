#pragma once

#include <filesystem>
#include <list>
#include <string_view>

#include "registry/component.hpp"
#include "registry/search_space.hpp"

namespace foldwise {

/// The components that the host knows. References to them last as long as the catalog.
///
/// Names are unique within a kind, with one exception. An outside component may have the name of one that was bundled
/// after 1.0, whichever is loaded first. It then shadows the bundled one, which only `find_for_saved` still finds.
class Catalog {
 public:
  /// Adds every component of a library, or none: throws InvalidInput with the file and the cause. Loading a file a
  /// second time changes nothing.
  void load(const std::filesystem::path& library, bool bundled);

  /// The same for a plugin that is part of this program.
  void add(const fw_plugin* plugin, bool bundled = false) { add(plugin, {}, bundled); }

  [[nodiscard]] const std::list<Component>& components() const { return components_; }

  /// The plugins' files, in the order in which they were loaded.
  [[nodiscard]] const std::vector<std::string>& libraries() const { return libraries_; }

  [[nodiscard]] const Component* find(std::string_view kind, std::string_view name) const;
  /// Throws InvalidInput if there is no such component, and lists the names of that kind.
  [[nodiscard]] const Component& at(std::string_view kind, std::string_view name) const;

  /// The component that a saved model names, or null. `bundled_after_1_0` comes from the file, and chooses between a
  /// bundled component and an outside one of the same name.
  [[nodiscard]] const Component* find_for_saved(std::string_view kind, std::string_view name,
                                                bool bundled_after_1_0) const;

  /// Whether `component` is an outside one that shadows a bundled one.
  [[nodiscard]] bool shadows(const Component& component) const;
  /// A note to the user for each of `components` that shadows a bundled one.
  [[nodiscard]] std::vector<std::string> notes_on_shadowing(std::span<const Component* const> components) const;

  [[nodiscard]] SearchSpace search(std::string_view kind, std::string_view spec) const;

  /// Configures a component from a spec. Throws InvalidInput unless the spec has exactly one setting.
  [[nodiscard]] Instance configure(std::string_view kind, std::string_view spec, const Context& context) const;

 private:
  void add(const fw_plugin* plugin, const std::filesystem::path& library, bool bundled);
  void set_shadowed_aside();

  std::list<Component> components_;
  std::list<Component> shadowed_;
  std::vector<std::string> libraries_;
};

using SharedCatalog = std::shared_ptr<const Catalog>;

/// Constructs an Instance, and puts the component's kind and name in front of any error message.
Instance configure(const Component& component, Setting setting, const Context& context);

}  // namespace foldwise
