#include "registry/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "registry/call.hpp"
#include "registry/contract.hpp"
#include "registry/library.hpp"
#include "registry/unknown_component.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

const Component* find_among(const std::list<Component>& components, std::string_view kind, std::string_view name,
                            bool bundled_after_1_0) {
  for (const Component& one : components) {
    if (one.name() == name && one.kind() == kind && one.bundled_after_1_0() == bundled_after_1_0) return &one;
  }
  return nullptr;
}

void require_free_name(const Component& component, const std::list<Component>& known) {
  const Component* twin = find_among(known, component.kind(), component.name(), component.bundled_after_1_0());
  if (twin == nullptr) return;
  throw InvalidInput(fmt::format("the {} name {} is taken by {}. Load only one of them, or rename one to VENDOR.NAME",
                                 twin->kind(), twin->name(),
                                 twin->library().empty() ? "this program" : twin->library().string()));
}

}  // namespace

void Catalog::load(const std::filesystem::path& library, bool bundled) {
  std::error_code ignored;
  const std::filesystem::path path = std::filesystem::weakly_canonical(std::filesystem::absolute(library), ignored);
  if (std::find(libraries_.begin(), libraries_.end(), path.string()) != libraries_.end()) return;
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

  std::list<Component> added;
  for (const fw_component* table : bridge::span_of(tables, count)) {
    Component component(table, library, bundled);
    for (const std::list<Component>* known : {&added, &components_, &shadowed_}) require_free_name(component, *known);
    added.push_back(std::move(component));
  }
  components_.splice(components_.end(), added);
  if (!library.empty()) libraries_.push_back(library);
  set_shadowed_aside();
}

void Catalog::set_shadowed_aside() {
  for (auto next = components_.begin(); next != components_.end();) {
    const auto one = next++;
    if (one->bundled_after_1_0() && find_among(components_, one->kind(), one->name(), false) != nullptr)
      shadowed_.splice(shadowed_.end(), components_, one);
  }
}

const Component* Catalog::find(std::string_view kind, std::string_view name) const {
  for (const Component& component : components_) {
    if (component.name() == name && component.kind() == kind) return &component;
  }
  return nullptr;
}

const Component* Catalog::find_for_saved(std::string_view kind, std::string_view name, bool bundled_after_1_0) const {
  const Component* found = find_among(components_, kind, name, bundled_after_1_0);
  return found != nullptr ? found : find_among(shadowed_, kind, name, bundled_after_1_0);
}

bool Catalog::shadows(const Component& component) const {
  return !component.bundled() && find_among(shadowed_, component.kind(), component.name(), true) != nullptr;
}

std::vector<std::string> Catalog::notes_on_shadowing(std::span<const Component* const> components) const {
  std::vector<std::string> notes;
  for (const Component* component : components) {
    if (!shadows(*component)) continue;
    notes.push_back(fmt::format(
        "The name {0} stands for {1}, and not for the bundled {2}. To use both, rename that one to VENDOR.{0}.",
        component->name(), component->title(), component->kind()));
  }
  return notes;
}

const Component& Catalog::at(std::string_view kind, std::string_view name) const {
  if (const Component* component = find(kind, name)) return *component;
  throw InvalidInput(unknown_component(components_, kind, name));
}

SearchSpace Catalog::search(std::string_view kind, std::string_view spec) const {
  const Spec parsed = parse_spec(spec);
  return {at(kind, parsed.name), parsed};
}

Instance Catalog::configure(std::string_view kind, std::string_view spec, const Context& context) const {
  const SearchSpace found = search(kind, spec);
  const std::vector<Axis> axes = found.axes(nullptr, context);
  std::vector<Setting> settings = found.settings(axes);
  if (settings.size() != 1) {
    const bool has_range = std::ranges::any_of(axes, &Axis::is_range);
    throw InvalidInput(
        fmt::format("{} has {}, but only a model or a step can be searched. Give each parameter one value.",
                    in_quotes(spec), has_range ? "a range" : counted(std::ssize(settings), "setting")));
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
