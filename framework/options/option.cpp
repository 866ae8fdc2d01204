#include "options/option.hpp"

#include <algorithm>
#include <foldwise/errors.hpp>

#include "kinds.hpp"
#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {

std::string keyword_of(const Option& option) {
  std::string keyword(option.keyword.empty() ? option.name : option.keyword);
  std::replace(keyword.begin(), keyword.end(), '-', '_');
  return keyword;
}

std::vector<std::string> words_of(const Option& option) {
  if (option.names_a_kind) return kind_names();
  return option.words.empty() ? std::vector<std::string>() : split_at(option.words, '|');
}

std::string help_line(const Option& option) {
  const std::string help(option.help);
  return option.names_a_kind ? help + ' ' + listing(words_of(option), "or") + '.' : help;
}

std::size_t word_number(const Option& option, const std::string& word) {
  const std::vector<std::string> words = words_of(option);
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) throw InvalidInput(unknown_name(mention(option), word, words));
  return found - words.begin();
}

std::vector<const Option*> options_of(Takers takers) {
  std::vector<const Option*> chosen;
  for (const Option& option : option_table) {
    if ((option.takers & takers) != 0) chosen.push_back(&option);
  }
  return chosen;
}

}  // namespace foldwise
