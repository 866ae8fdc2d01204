// Messages that mention options. Each front end has its own name for an option, so a message carries the option itself,
// between two marks, and is spelled only when it leaves the library:
//
//   compose("The sample has {} rows. Pass [tune-rows all].", count)
//
// becomes "... Pass --tune-rows all." for the command, and "... Pass tune_rows=all." for the C API.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "options/table.hpp"

namespace foldwise {

/// A format string of fmt, in which [NAME] and [NAME VALUE] stand for options. A name that the table lacks does not
/// compile.
template <class... Arguments>
struct MessageFormat {
  consteval MessageFormat(const char* literal) : text(literal) {
    // Clang 14 cannot call one consteval constructor from another in a template.
#if !defined(__clang__) || __clang_major__ > 14
    [[maybe_unused]] const fmt::format_string<Arguments...> checked(text);
#endif
    for (std::size_t start = 0; (start = text.find('[', start) + 1) != 0;) {
      const std::string_view name = text.substr(start, text.find_first_of(" ]", start) - start);
      if (std::ranges::count(option_table, name, &Option::name) == 0) throw std::logic_error("there is no such option");
    }
  }

  std::string_view text;
};

std::string compose_from(std::string_view format, fmt::format_args arguments);

/// Only the brackets of the format itself count, so the arguments can be anything that a user wrote.
template <class... Arguments>
std::string compose(MessageFormat<std::type_identity_t<const Arguments&>...> format, const Arguments&... arguments) {
  return compose_from(format.text, fmt::make_format_args(arguments...));
}

std::string mention(const Option& option);

/// Plugins cannot see the table, and write an option as the command does. This turns each into a mention.
std::string with_mentions(std::string_view component_message);

enum class Spelling {
  flags,     ///< --tune-rows all
  keywords,  ///< tune_rows=all, for fw_run and fw_predict
  literals,  ///< tune_rows="all", for the C API's handles, and so for Python
};

/// While it lives, this thread spells options in that way. Otherwise it uses flags.
class SpellingScope {
 public:
  explicit SpellingScope(Spelling spelling);
  SpellingScope(const SpellingScope&) = delete;
  SpellingScope& operator=(const SpellingScope&) = delete;
  ~SpellingScope();

 private:
  Spelling outer_;
};

Spelling current_spelling();

std::string spelled(std::string_view message, Spelling spelling = current_spelling());

}  // namespace foldwise
