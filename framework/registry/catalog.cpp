#include "registry/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "registry/call.hpp"
#include "registry/contract.hpp"
#include "registry/library.hpp"
#include "text/words.hpp"

namespace foldwise {

void Catalog::load(const std::filesystem::path& library, bool bundled) {
  std::error_code ignored;
  const std::filesystem::path path = std::filesystem::weakly_canonical(std::filesystem::absolute(library), ignored);
  if (std::any_of(components_.begin(), components_.end(),
                  [&](const Component& one) { return one.library() == path; })) {
    return;
  }
  try {
    add(load_plugin(path), path, bundled);
  } catch (const std::runtime_error& error) {
    throw InvalidInput(fmt::format("cannot load the plugin {}: {}", library.string(), error.what()));
  }
}

void Catalog::add(const fw_plugin* plugin, const std::filesystem::path& library, bool bundled) {
  check_contract(plugin);
  const Call call({});
  const fw_component* const* tables = nullptr;
  Index count = 0;
  bridge::check(call.context().c(), plugin->open(call.context().c(), &tables, &count));
  if (tables == nullptr || count <= 0) throw InvalidInput("it lists no component");

  Catalog added;
  for (const fw_component* table : bridge::span_of(tables, count)) {
    Component component(table, library, bundled);
    const Component* twin = added.find(component.kind(), component.name());
    if (twin == nullptr) twin = find(component.kind(), component.name());
    if (twin != nullptr) {
      throw InvalidInput(
          fmt::format("the {} name {} is taken by {}. Load only one of them, or rename one to VENDOR.NAME",
                      twin->kind(), twin->name(), twin->library().empty() ? "this program" : twin->library().string()));
    }
    added.components_.push_back(std::move(component));
  }
  std::move(added.components_.begin(), added.components_.end(), std::back_inserter(components_));
}

std::vector<std::string> Catalog::libraries() const {
  std::vector<std::string> files;
  for (const Component& component : components_) {
    if (!component.library().empty()) files.push_back(component.library());
  }
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

const Component* Catalog::find(std::string_view kind, std::string_view name) const {
  for (const Component& component : components_) {
    if (component.name() == name && component.kind() == kind) return &component;
  }
  return nullptr;
}

const Component& Catalog::at(std::string_view kind, std::string_view name) const {
  if (const Component* component = find(kind, name)) return *component;
  std::vector<std::string> names;
  for (const Component& component : components_) {
    if (component.kind() == kind) names.push_back(component.name());
  }
  std::sort(names.begin(), names.end());
  throw InvalidInput(unknown_name(kind, name, names));
}

SearchSpace Catalog::search(std::string_view kind, std::string_view spec) const {
  const Spec parsed = parse_spec(spec);
  return {at(kind, parsed.name), parsed};
}

Instance Catalog::configure(std::string_view kind, std::string_view spec, const Context& context) const {
  const SearchSpace found = search(kind, spec);
  std::vector<Setting> settings = found.settings(found.axes(nullptr, context));
  if (settings.size() != 1) {
    throw InvalidInput(fmt::format("{} has {}, but only a model can be searched. Give each parameter one value.",
                                   in_quotes(spec), counted(std::ssize(settings), "setting")));
  }
  return foldwise::configure(found.component(), std::move(settings.front()), context);
}

Instance configure(const Component& component, Setting setting, const Context& context) {
  try {
    return {component, std::move(setting), context};
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{} {}: {}", component.kind(), component.name(), error.what()));
  } catch (const Failure& error) {
    throw Failure(fmt::format("{} {}: {}", component.kind(), component.name(), error.what()));
  }
}

}  // namespace foldwise
