#pragma once

#include <deque>
#include <filesystem>
#include <string_view>

#include "registry/component.hpp"
#include "registry/search_space.hpp"

namespace foldwise {

/// The components that the host knows. References to them last as long as the catalog.
class Catalog {
 public:
  /// Adds every component of a library, or none: throws InvalidInput with the file and the cause. Loading a file a
  /// second time changes nothing.
  void load(const std::filesystem::path& library, bool bundled);

  /// The same for a plugin that is part of this program.
  void add(const fw_plugin* plugin) { add(plugin, {}, false); }

  [[nodiscard]] const std::deque<Component>& components() const { return components_; }

  /// The files that they came from, in the order of loading.
  [[nodiscard]] std::vector<std::string> libraries() const;

  [[nodiscard]] const Component* find(std::string_view kind, std::string_view name) const;
  /// Throws InvalidInput, with the names that there are.
  [[nodiscard]] const Component& at(std::string_view kind, std::string_view name) const;

  [[nodiscard]] SearchSpace search(std::string_view kind, std::string_view spec) const;

  /// For a spec that must have exactly one setting.
  [[nodiscard]] Instance configure(std::string_view kind, std::string_view spec, const Context& context) const;

 private:
  void add(const fw_plugin* plugin, const std::filesystem::path& library, bool bundled);

  std::deque<Component> components_;
};

using SharedCatalog = std::shared_ptr<const Catalog>;

/// Like Instance's constructor, with the component's name before any complaint.
Instance configure(const Component& component, Setting setting, const Context& context);

}  // namespace foldwise
