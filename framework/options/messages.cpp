#include "options/messages.hpp"

#include <algorithm>
#include <utility>

namespace foldwise {
namespace {

/// Unicode keeps these two code points for the internal use of programs, so users' text does not have them.
constexpr std::string_view opening_mark = "\uFDD0";
constexpr std::string_view closing_mark = "\uFDD1";

thread_local Spelling thread_spelling = Spelling::flags;

std::string spelled_name(const Option& option, Spelling spelling) {
  if (spelling == Spelling::flags) return "--" + std::string(option.name);
  if (spelling == Spelling::literals && option.name == "model") return "model";  // Sentences speak of one.
  return spelling == Spelling::keywords && !option.in_fw_run.empty() ? std::string(option.in_fw_run)
                                                                     : keyword_of(option);
}

/// With what joins it to the name. `value` may be in a shell's quotes.
std::string spelled_value(const Option& option, std::string_view value, Spelling spelling) {
  if (spelling == Spelling::flags) return fmt::format(" {}", value);
  OptionValues values;
  const auto is_number = [](auto field) { return std::is_arithmetic_v<std::remove_pointer_t<decltype(field)>>; };
  if (spelling == Spelling::keywords || (std::visit(is_number, option.field(values)) && value != option.words))
    return fmt::format("={}", value);
  const bool is_quoted = value.size() > 2 && value.starts_with('\'') && value.ends_with('\'');
  std::string text(is_quoted ? value.substr(1, value.size() - 2) : value);
  constexpr std::string_view escaped_quote = "'\\''";
  for (std::size_t at = 0; is_quoted && (at = text.find(escaped_quote, at)) != std::string::npos; ++at)
    text.replace(at, escaped_quote.size(), "'");
  return fmt::format("=\"{}\"", text);
}

}  // namespace

std::string compose_from(std::string_view format, fmt::format_args arguments) {
  std::string marked;
  for (const char& letter : format)
    marked += letter == '[' ? opening_mark : letter == ']' ? closing_mark : std::string_view(&letter, 1);
  return fmt::vformat(marked, arguments);
}

std::string mention(const Option& option) { return fmt::format("{}{}{}", opening_mark, option.name, closing_mark); }

std::string with_mentions(std::string_view component_message) {
  std::string_view rest = component_message;
  std::string message;
  for (std::size_t dashes = 0; (dashes = rest.find("--")) != std::string_view::npos;) {
    message += rest.substr(0, dashes);
    const std::string_view flag =
        rest.substr(dashes, rest.find_first_not_of("-abcdefghijklmnopqrstuvwxyz", dashes) - dashes);
    const Option* option = find_option(flag.substr(2));
    message += option != nullptr ? mention(*option) : std::string(flag);
    rest.remove_prefix(dashes + flag.size());
  }
  return message.append(rest);
}

SpellingScope::SpellingScope(Spelling spelling) : outer_(std::exchange(thread_spelling, spelling)) {}

SpellingScope::~SpellingScope() { thread_spelling = outer_; }

Spelling current_spelling() { return thread_spelling; }

std::string spelled(std::string_view message, Spelling spelling) {
  std::string text;
  for (std::size_t start = 0; (start = message.find(opening_mark)) != std::string_view::npos;) {
    text += message.substr(0, start);
    message.remove_prefix(start + opening_mark.size());
    const std::string_view inside = message.substr(0, message.find(closing_mark));
    const std::size_t blank = std::min(inside.find(' '), inside.size());
    const Option* option = find_option(inside.substr(0, blank));
    if (option == nullptr || inside.size() == message.size()) {
      text += opening_mark;
      continue;
    }
    text += spelled_name(*option, spelling);
    if (blank < inside.size()) text += spelled_value(*option, inside.substr(blank + 1), spelling);
    message.remove_prefix(inside.size() + closing_mark.size());
  }
  return text.append(message);
}

}  // namespace foldwise
