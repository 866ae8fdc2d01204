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

  /// The files that they came from, in the order of loading.
  [[nodiscard]] const std::vector<std::string>& libraries() const { return libraries_; }

  [[nodiscard]] const Component* find(std::string_view kind, std::string_view name) const;
  /// Throws InvalidInput, with the names that there are.
  [[nodiscard]] const Component& at(std::string_view kind, std::string_view name) const;

  /// The component that a saved model names: the one bundled after 1.0 if it says so, and otherwise any but that one.
  [[nodiscard]] const Component* find_for_saved(std::string_view kind, std::string_view name,
                                                bool bundled_after_1_0) const;

  /// Whether `component` stands in the place of a bundled one.
  [[nodiscard]] bool shadows(const Component& component) const;
  /// A sentence for each of those components that does.
  [[nodiscard]] std::vector<std::string> notes_on_shadowing(std::span<const Component* const> components) const;

  [[nodiscard]] SearchSpace search(std::string_view kind, std::string_view spec) const;

  /// For a spec that must have exactly one setting.
  [[nodiscard]] Instance configure(std::string_view kind, std::string_view spec, const Context& context) const;

 private:
  void add(const fw_plugin* plugin, const std::filesystem::path& library, bool bundled);
  void set_shadowed_aside();

  std::list<Component> components_;
  std::list<Component> shadowed_;
  std::vector<std::string> libraries_;
};

using SharedCatalog = std::shared_ptr<const Catalog>;

/// Like Instance's constructor, with the component's name before any complaint.
Instance configure(const Component& component, Setting setting, const Context& context);

}  // namespace foldwise
