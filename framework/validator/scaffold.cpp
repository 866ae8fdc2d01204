#include "validator/scaffold.hpp"

#include <fmt/core.h>

#include <foldwise/errors.hpp>

#include "kinds.hpp"
#include "options/messages.hpp"
#include "registry/contract.hpp"
#include "registry/library.hpp"
#include "system/files.hpp"
#include "text/words.hpp"

namespace foldwise {

void write_scaffold(const std::filesystem::path& folder, const std::string& kind) {
  if (find_kind(kind) == nullptr) throw InvalidInput(unknown_name(compose("[kind]"), kind, kind_names()));
  const std::string name = (folder.has_filename() ? folder : folder.parent_path()).filename();
  if (!is_component_name(name.c_str()) || name.starts_with('.') || name.starts_with('-')) {
    throw InvalidInput(fmt::format("{} cannot name a component. Use letters, digits and . _ + -, as in vendor.name.",
                                   in_quotes(name)));
  }
  std::error_code error;
  if (!std::filesystem::create_directories(folder, error)) {
    throw InvalidInput(fmt::format("cannot make the folder {}: {}. Choose another name.", folder.string(),
                                   error ? error.message() : "it exists"));
  }
  for (const auto& [source, target] :
       {std::pair<std::string, const char*>{kind + ".cpp", "plugin.cpp"}, {"CMakeLists.txt", "CMakeLists.txt"}}) {
    std::string text = read_file(home_folder() / "template" / source);
    constexpr std::string_view placeholder = "@NAME@";
    for (std::size_t at = 0; (at = text.find(placeholder)) != std::string::npos;)
      text.replace(at, placeholder.size(), name);
    write_atomically(folder / target, text);
  }
}

}  // namespace foldwise
