#include "registry/loaded_code.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <link.h>

#include <algorithm>
#include <foldwise/errors.hpp>
#include <map>
#include <mutex>
#include <vector>

#include "system/files.hpp"

namespace foldwise {
namespace {

namespace fs = std::filesystem;

Mapping map_now(const fs::path& file) { return Mapping(Descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC))); }

/// The remembered bytes of a library, or "". With `add`, a file that is not yet remembered is mapped first.
std::string_view remembered(const fs::path& library, bool add = false) {
  static std::mutex mutex;
  static auto* const files = new std::map<fs::path, Mapping>;  // Never freed, like the libraries.
  const std::lock_guard lock(mutex);
  if (add && !files->contains(library)) files->emplace(library, map_now(library));
  const auto found = files->find(library);
  return found != files->end() ? found->second.bytes() : std::string_view();
}

/// A read-only segment of a loaded library, and its offset in the file.
struct Segment {
  std::size_t offset;
  std::string_view bytes;
};

/// One library, as the dynamic loader has it.
struct LoadedObject {
  std::string path;
  std::vector<std::string> needs{};
  std::vector<Segment> identity{};  ///< The note with its build id, or without one all its read-only segments.
};

bool has_build_id(const Segment& notes) {
  constexpr std::string_view type_and_owner("\3\0\0\0GNU\0", 8);
  return notes.bytes.find(type_and_owner) != std::string_view::npos;
}

std::vector<Segment> identity_of(const dl_phdr_info& object) {
  std::vector<Segment> constants;
  for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* start = reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr);
    const Segment part{segment.p_offset, {start, segment.p_filesz}};
    if (segment.p_type == PT_NOTE && has_build_id(part)) return {part};
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0) constants.push_back(part);
  }
  return constants;
}

/// `name` is a path or a soname. A name that the loader does not know is taken to be the main program.
LoadedObject loaded_object(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  const std::unique_ptr<void, int (*)(void*)> open(handle != nullptr ? handle : dlopen(nullptr, RTLD_LAZY), dlclose);
  link_map* map = nullptr;
  dlinfo(open.get(), RTLD_DI_LINKMAP, &map);

  std::pair<const link_map*, LoadedObject> search{map, {*map->l_name != 0 ? map->l_name : name}};
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
        auto& [wanted, found] = *static_cast<decltype(search)*>(data);
        if (object->dlpi_addr == wanted->l_addr) found.identity = identity_of(*object);
        return 0;
      },
      &search);

  const char* strings = nullptr;
  for (const ElfW(Dyn)* entry = map->l_ld; entry->d_tag != DT_NULL; ++entry) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (entry->d_tag == DT_STRTAB) strings = reinterpret_cast<const char*>(entry->d_un.d_ptr);
  }
  for (const ElfW(Dyn)* entry = map->l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED) search.second.needs.emplace_back(strings + entry->d_un.d_val);
  }
  return search.second;
}

/// The library first, and then all that it links.
std::vector<LoadedObject> with_all_needs(const fs::path& library) {
  std::vector<std::string> names{library};
  std::vector<LoadedObject> objects;
  while (objects.size() < names.size()) {
    for (const std::string& need : objects.emplace_back(loaded_object(names[objects.size()])).needs) {
      if (std::find(names.begin(), names.end(), need) == names.end()) names.push_back(need);
    }
  }
  return objects;
}

void add_identity(const LoadedObject& object, Digest& digest) {
  for (const Segment& part : object.identity) digest.add(part.bytes);
}

bool is_on_disk(const LoadedObject& object) {
  const Mapping file = map_now(object.path);
  const auto matches = [&](const Segment& part) {
    return part.offset <= file.bytes().size() && file.bytes().substr(part.offset).starts_with(part.bytes);
  };
  const std::string_view whole = remembered(object.path);
  return whole.empty() ? std::all_of(object.identity.begin(), object.identity.end(), matches) : whole == file.bytes();
}

}  // namespace

void remember_file(const fs::path& library) { remembered(library, true); }

Digest content_digest(const fs::path& library) {
  Digest digest = Digest().add(remembered(library));
  add_identity(loaded_object(library), digest);
  return digest;
}

Digest file_digest(const fs::path& file) { return Digest().add(remembered(file, true)); }

Digest code_digest(const fs::path& library) {
  Digest digest = Digest().add(remembered(library));
  for (const LoadedObject& object : with_all_needs(library)) add_identity(object, digest);
  return digest;
}

void require_unchanged(const fs::path& library, bool with_dependencies) {
  for (const LoadedObject& object : with_dependencies ? with_all_needs(library) : std::vector{loaded_object(library)}) {
    if (is_on_disk(object)) continue;
    throw InvalidInput(
        fmt::format("{} has changed since this program loaded it, so worker processes would run other code.\nStart the "
                    "program again.",
                    object.path));
  }
}

}  // namespace foldwise
