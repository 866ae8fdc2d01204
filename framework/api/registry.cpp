#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "api/spelling.hpp"
#include "engine/ranks.hpp"
#include "registry/catalog.hpp"
#include "registry/cpu_level.hpp"
#include "registry/library.hpp"
#include "system/blas.hpp"
#include "text/words.hpp"
#include "validator/probe.hpp"

namespace foldwise {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name) { return bridge::or_empty(std::getenv(name)); }

/// The places of the user's own plugins. Unlike in PATH, an empty entry does not mean the working directory.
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
  if (const ComponentKind* kind = find_kind(component.kind())) {
    for (const TableShape& table : kind->extensions) {
      if (table.listed_as != nullptr && component.offers(table.id)) info.extensions.emplace_back(table.listed_as);
    }
  }
  return info;
}

/// Returns the warnings about libraries that were skipped.
std::vector<std::string> load_plugins(Catalog& catalog, const RegistryOptions& options, const std::string& level) {
  std::vector<std::string> warnings;
  const auto load = [&](const fs::path& library) {
    const fs::path build = build_for(library, level);
    const bool bundled = is_bundled(build);
    if (!bundled) probe_library(build);
    catalog.load(build, bundled);
  };
  const auto load_or_skip = [&](const std::vector<fs::path>& libraries) {
    for (const fs::path& library : libraries) {
      try {
        load(library);
      } catch (const InvalidInput& error) {
        warnings.push_back(fmt::format("{}. It is skipped.", error.what()));
      }
    }
  };

  load_or_skip(installed_plugins(level));
  std::error_code ignored;
  for (const fs::path& location : options.plugins) {
    const bool is_folder = fs::is_directory(location, ignored);
    if (is_folder && libraries_in(location).empty())
      warnings.push_back(
          fmt::format("The folder {} holds no plugin. Name the one with the built .so file.", location.string()));
    is_folder ? load_or_skip(libraries_in(location)) : load(location);
  }
  for (const fs::path& location : options.user_plugins ? user_locations() : std::vector<fs::path>())
    load_or_skip(fs::is_directory(location, ignored) ? libraries_in(location) : std::vector{location});
  return warnings;
}

}  // namespace

Registry::Registry(const RegistryOptions& options) : catalog_(std::make_shared<Catalog>()) {
  with_spelled_errors([&] {
    cpu_ = cpu_level(options.cpu);
    std::optional<OneOpenMpThread> while_loading;
    if (options.pin_blas) {
      pin_blas();
      while_loading.emplace();
    }
    warnings_ = load_plugins(*catalog_, options, cpu_);
  });
  spell(warnings_);
}

void Registry::add(const fw_plugin* plugin) {
  with_spelled_errors([&] { catalog_->add(plugin); });
}

std::vector<std::string> Registry::notes() const {
  std::vector<const Component*> all;
  for (const Component& component : catalog_->components()) all.push_back(&component);
  return catalog_->notes_on_shadowing(all);
}

std::vector<ComponentInfo> Registry::components() const {
  std::vector<ComponentInfo> infos;
  for (const Component& component : catalog_->components()) infos.push_back(info_of(component));
  const std::vector<std::string> kinds = kind_names();
  const auto place = [&](const ComponentInfo& info) { return std::find(kinds.begin(), kinds.end(), info.kind); };
  std::stable_sort(infos.begin(), infos.end(),
                   [&](const ComponentInfo& a, const ComponentInfo& b) { return place(a) < place(b); });
  return infos;
}

std::vector<ComponentInfo> Registry::describe(const std::string& name) const {
  if (const std::size_t slash = name.find('/'); slash != std::string::npos) {
    const std::string kind = name.substr(0, slash);
    if (find_kind(kind) == nullptr) throw InvalidInput(unknown_name("kind", kind, kind_names()));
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

void Registry::report_crashes() {
  std::string advice = compose(
      "Use another, or have its author mend it; foldwise plugin check may show the fault. With [out], the finished "
      "tasks are kept for the next run.");
  spell(advice);
  foldwise::report_crashes(std::move(advice));
}

MpiJob::MpiJob() : ranks_(with_spelled_errors([] { return std::make_unique<Ranks>(); })) {}
MpiJob::~MpiJob() = default;
void MpiJob::set_exit_status(int status) { ranks_->abort_status = status != 0 ? status : 1; }
bool MpiJob::is_rank_zero() const { return ranks_->transport().rank() == 0; }
void MpiJob::serve(const Registry& registry) const {
  with_spelled_errors([&] { ranks_->serve(*registry.catalog()); });
}

}  // namespace foldwise
