#include "registry/library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <foldwise/errors.hpp>
#include <mutex>
#include <set>

#include "options/messages.hpp"
#include "registry/elf.hpp"
#include "system/files.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

namespace fs = std::filesystem;

/// From the lowest. A plugin's build for a higher one lies in a subfolder of that name.
std::vector<std::string> cpu_levels() { return words_of(*find_option("cpu")); }

bool has_x86_64_v3() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("fma") != 0 &&
         __builtin_cpu_supports("bmi2") != 0;
#else
  return false;
#endif
}

/// Boost.DLL's error code is the same for every fault; the cause is the text of dlerror inside its message.
std::string loader_cause(std::string_view message) {
  constexpr std::string_view opening = "(dlerror: ";
  const std::size_t start = message.find(opening);
  if (start == std::string_view::npos) return std::string(message);
  return std::string(message.substr(start + opening.size(), message.rfind(')') - start - opening.size()));
}

/// For good: a library's tables, thread-local destructors and threads may be in use until the process ends.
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

Digest library_digest(const fs::path& library) { return Digest().add(Mapping(open_to_read(library)).bytes()); }

void pin_blas() {
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  setenv("OMP_NUM_THREADS", "1", 1);
  if (void* loaded = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_NOLOAD)) {
    if (void* set_threads = dlsym(loaded, "openblas_set_num_threads")) reinterpret_cast<void (*)(int)>(set_threads)(1);
  }
}

std::string cpu_level(const std::string& wanted) {
  const std::vector<std::string> levels = cpu_levels();
  if (wanted.empty() || wanted == "auto") return levels[has_x86_64_v3() ? 1 : 0];
  if (wanted == levels[0] || (wanted == levels[1] && has_x86_64_v3())) return wanted;
  if (wanted == levels[1]) throw InvalidInput(compose("this processor lacks AVX2 or FMA. Pass [cpu baseline]."));
  throw InvalidInput(unknown_name(compose("[cpu] level"), wanted, levels));
}

fs::path build_for(const fs::path& library, const std::string& level) {
  const fs::path variant = library.parent_path() / level / library.filename();
  std::error_code ignored;
  return fs::exists(variant, ignored) ? variant : library;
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
  std::set<fs::path> names;
  for (const fs::path& place : {folder, folder / cpu_levels().back()}) {
    for (const fs::path& library : libraries_in(place)) names.insert(library.filename());
  }
  std::vector<fs::path> builds;
  std::error_code ignored;
  for (const fs::path& name : names) {
    if (const fs::path build = build_for(folder / name, level); fs::exists(fs::symlink_status(build, ignored))) {
      builds.push_back(build);
    } else if (is_bundled(folder / cpu_levels().back() / name)) {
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
