#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <foldwise/host/registry.hpp>

#include "engine/ranks.hpp"
#include "registry/catalog.hpp"
#include "registry/contract.hpp"
#include "registry/library.hpp"
#include "text/words.hpp"
#include "validator/probe.hpp"

namespace foldwise {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name) { return bridge::or_empty(std::getenv(name)); }

/// An empty entry of the search path is no name for the working directory.
std::vector<fs::path> user_locations() {
  std::vector<fs::path> locations;
  for (const std::string& entry : split_at(environment("FOLDWISE_PLUGIN_PATH"), ':')) {
    if (!entry.empty()) locations.emplace_back(entry);
  }
  const fs::path data_home = environment("XDG_DATA_HOME").empty() ? fs::path(environment("HOME")) / ".local/share"
                                                                  : fs::path(environment("XDG_DATA_HOME"));
  std::error_code ignored;
  if (data_home.is_absolute() && fs::is_directory(data_home / "foldwise/plugins", ignored))
    locations.push_back(data_home / "foldwise/plugins");
  return locations;
}

ComponentInfo info_of(const Component& component) {
  ComponentInfo info{component.kind(), component.description(), {}, component.library()};
  for (const auto& [name, id] : {std::pair{"path", FW_MODEL_PATH},
                                 {"folds", FW_MODEL_FOLDS},
                                 {"search", FW_MODEL_SEARCH},
                                 {"save", FW_MODEL_STATE},
                                 {"rule", FW_LOSS_RULE}}) {
    if (component.offers(id)) info.extensions.emplace_back(name);
  }
  return info;
}

}  // namespace

Registry::Registry(const RegistryOptions& options)
    : catalog_(std::make_shared<Catalog>()), cpu_(cpu_level(options.cpu)) {
  if (options.pin_blas) pin_blas();
  const auto load = [&](const fs::path& library) {
    const fs::path build = build_for(library, cpu_);
    if (!is_bundled(library)) probe_library(build);
    catalog_->load(build, is_bundled(library));
  };
  const auto search = [&](const fs::path& location) {
    std::error_code ignored;
    for (const fs::path& library :
         fs::is_directory(location, ignored) ? libraries_in(location) : std::vector{location}) {
      try {
        load(library);
      } catch (const InvalidInput& error) {
        warnings_.push_back(fmt::format("{}. It is skipped.", error.what()));
      }
    }
  };

  search(home_folder() / "plugins");
  for (const fs::path& location : options.plugins) {
    std::error_code ignored;
    const bool is_folder = fs::is_directory(location, ignored);
    if (is_folder && libraries_in(location).empty())
      warnings_.push_back(
          fmt::format("The folder {} holds no plugin. Name the one with the built .so file.", location.string()));
    is_folder ? search(location) : load(location);
  }
  for (const fs::path& location : options.user_plugins ? user_locations() : std::vector<fs::path>()) search(location);
}

void Registry::add(const fw_plugin* plugin) { catalog_->add(plugin); }

std::vector<ComponentInfo> Registry::components() const {
  std::vector<ComponentInfo> infos;
  for (const Component& component : catalog_->components()) infos.push_back(info_of(component));
  const auto place = [](const ComponentInfo& info) {
    return std::find(component_kinds().begin(), component_kinds().end(), info.kind);
  };
  std::stable_sort(infos.begin(), infos.end(),
                   [&](const ComponentInfo& a, const ComponentInfo& b) { return place(a) < place(b); });
  return infos;
}

std::vector<ComponentInfo> Registry::describe(const std::string& name) const {
  if (const std::size_t slash = name.find('/'); slash != std::string::npos) {
    const std::string kind = name.substr(0, slash);
    if (std::find(component_kinds().begin(), component_kinds().end(), kind) == component_kinds().end())
      throw InvalidInput(unknown_name("kind", kind, component_kinds()));
    return {info_of(catalog_->at(kind, name.substr(slash + 1)))};
  }
  std::vector<ComponentInfo> found = components();
  std::vector<std::string> names;
  for (const ComponentInfo& info : found) names.push_back(info.description.name);
  std::erase_if(found, [&](const ComponentInfo& info) { return info.description.name != name; });
  if (found.empty())
    throw InvalidInput(
        fmt::format("unknown component {}. {}See: foldwise plugin list", in_quotes(name), did_you_mean(name, names)));
  return found;
}

MpiJob::MpiJob() : ranks_(std::make_unique<Ranks>()) {}
MpiJob::~MpiJob() = default;
bool MpiJob::is_rank_zero() const { return ranks_->transport().rank() == 0; }
void MpiJob::serve(const Registry& registry) const { ranks_->serve(*registry.catalog()); }

}  // namespace foldwise
