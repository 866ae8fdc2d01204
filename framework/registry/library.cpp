#include "registry/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <foldwise/errors.hpp>
#include <map>
#include <mutex>
#include <set>

#include "registry/cpu_level.hpp"
#include "registry/elf.hpp"
#include "registry/loaded_code.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

namespace fs = std::filesystem;

/// Boost.DLL's error code is the same for every fault. The cause is the text of dlerror, which its message has in
/// brackets after some words that differ from one version of Boost to the next.
std::string loader_cause(std::string_view message) {
  const std::size_t colon = message.find(": ", message.find("(dlerror"));
  const std::size_t end = message.rfind(')');
  if (colon == std::string_view::npos || end < colon) return std::string(message);
  const std::string_view cause = message.substr(colon + 2, end - colon - 2);
  const auto says = [&](std::string_view words) { return cause.find(words) != std::string_view::npos; };
  return fmt::format(
      "{}.\n{}", cause,
      says("undefined symbol") ? "Link it with the library that defines that symbol"
      : says("' not found")
          ? "It needs a newer library than this system has. Build it here, or link that library statically"
      : says("cannot open shared object")
          ? "Install the library that it needs, or add that library's folder to LD_LIBRARY_PATH"
          : "Build it again for this system");
}

/// A library is never unloaded: its tables, thread-local destructors and threads may be in use until the process ends.
const boost::dll::shared_library& keep_loaded(boost::dll::shared_library library) {
  static std::mutex mutex;
  static auto* const loaded = new std::set<boost::dll::shared_library>;
  const std::lock_guard lock(mutex);
  return *loaded->insert(std::move(library)).first;
}

}  // namespace

fs::path host_library() {
  static const fs::path path = fs::canonical(boost::dll::this_line_location());
  return path;
}

fs::path home_folder() { return host_library().parent_path() / "foldwise"; }

bool is_bundled(const fs::path& library) {
  const std::vector<std::string> names = split_at(FOLDWISE_BUNDLED_PLUGINS, ',');
  std::error_code ignored;
  const fs::path folder = home_folder() / "plugins";
  const auto is_build = [&](const std::string& level) {
    return fs::equivalent(library, build_for(folder / library.filename(), level), ignored);
  };
  const std::vector<std::string> levels = cpu_levels();
  return std::find(names.begin(), names.end(), library.stem()) != names.end() &&
         std::any_of(levels.begin(), levels.end(), is_build);
}

std::vector<fs::path> libraries_in(const fs::path& folder) {
  std::vector<fs::path> libraries;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".so") libraries.push_back(entry.path());
  }
  std::sort(libraries.begin(), libraries.end());
  return libraries;
}

std::vector<fs::path> installed_plugins(const std::string& level) {
  const fs::path folder = home_folder() / "plugins";
  std::map<fs::path, fs::path> any_build_by_name;
  for (const std::string& built : cpu_levels()) {
    for (const fs::path& library : libraries_in(folder_of_level(folder, built)))
      any_build_by_name[library.filename()] = library;
  }
  std::vector<fs::path> builds;
  std::error_code ignored;
  for (const auto& [name, any_build] : any_build_by_name) {
    if (const fs::path build = build_for(folder / name, level); fs::exists(fs::symlink_status(build, ignored))) {
      builds.push_back(build);
    } else if (is_bundled(any_build)) {
      throw InvalidInput(
          fmt::format("the plugin {} was not built for the CPU level {}.\nBuild every level with: "
                      "FOLDWISE_CPU_LEVELS=all ./dev build",
                      name.stem().string(), level));
    }
  }
  return builds;
}

void* load_function(const fs::path& library, const char* name) {
  require_whole_library(library);
  try {
    // Binding at once turns a missing symbol into an error here, and not into a crash at its first call.
    const boost::dll::shared_library& handle = keep_loaded(boost::dll::shared_library(
        fs::absolute(library), boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local));
    remember_file(fs::absolute(library));
    if (!handle.has(name))
      throw InvalidInput(fmt::format("it is not a Foldwise plugin, for it does not export {}", name));
    return reinterpret_cast<void*>(&handle.get<void()>(name));
  } catch (const std::system_error& error) {
    throw InvalidInput(loader_cause(error.what()));
  }
}

const fw_plugin* load_plugin(const fs::path& library) {
  return reinterpret_cast<decltype(&foldwise_plugin)>(load_function(library, "foldwise_plugin"))();
}

}  // namespace foldwise
