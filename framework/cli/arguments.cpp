#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <boost/program_options.hpp>
#include <cmath>
#include <sstream>

#include "system/files.hpp"
#include "text/numbers.hpp"
#include "text/terminal.hpp"
#include "text/words.hpp"

namespace foldwise::cli {
namespace {

namespace po = boost::program_options;

po::options_description description_of(const std::vector<OptionGroup>& groups) {
  po::options_description all(terminal_width);
  for (const OptionGroup& group : groups) {
    po::options_description part(group.title, terminal_width);
    for (const Option& option : group.options) {
      if (*option.value == 0) {
        part.add_options()(option.name, option.help);
      } else {
        part.add_options()(option.name, po::value<std::string>()->value_name(option.value), option.help);
      }
    }
    all.add(part);
  }
  return all;
}

const Option& find_option(const std::vector<OptionGroup>& groups, const std::string& name) {
  std::vector<std::string> names;
  for (const OptionGroup& group : groups) {
    for (const Option& option : group.options) {
      if (option.name == name) return option;
      names.push_back(std::string("--") + option.name);
    }
  }
  throw InvalidInput(
      fmt::format("this command has no option --{}. {}See --help.", name, did_you_mean("--" + name, names)));
}

}  // namespace

Arguments::Arguments(const std::vector<std::string>& words, const std::vector<OptionGroup>& groups) {
  // Without short options and guessing, -999 is a value and an abbreviation is an error.
  constexpr int style = po::command_line_style::allow_long | po::command_line_style::long_allow_adjacent |
                        po::command_line_style::long_allow_next;
  const po::options_description description = description_of(groups);
  try {
    for (const po::option& found :
         po::command_line_parser(words).options(description).style(style).allow_unregistered().run().options) {
      const std::string value = found.value.empty() ? "" : found.value.front();
      if (!found.string_key.empty()) {
        keep(find_option(groups, found.string_key), value);
      } else if (value.size() == 2 && value[0] == '-') {
        throw InvalidInput(
            fmt::format("there is no option {}: options are spelled out, after two dashes. See --help.", value));
      } else {
        operands_.push_back(value);
      }
    }
  } catch (const po::error& error) {
    throw InvalidInput(fmt::format("{}. See --help.", error.what()));
  }
  if (has("config")) read_config(text("config"), groups);
}

void Arguments::keep(const Option& option, std::string value) {
  if (has(option.name) && !option.repeats && *option.value != 0) {
    throw InvalidInput(fmt::format("--{} is given twice, but takes one value. Keep one.", option.name));
  }
  if (*option.value != 0 && ((value.empty() && !option.repeats) || (value.starts_with("--") && value.size() > 2))) {
    throw InvalidInput(fmt::format("--{} lacks its {}. See --help.", option.name, option.value));
  }
  sequence_.emplace_back(option.name, value);
  values_[option.name].push_back(std::move(value));
}

void Arguments::read_config(const std::string& file, const std::vector<OptionGroup>& groups) {
  const std::string content = read_file(file);
  std::istringstream stream(content.starts_with("\xEF\xBB\xBF") ? content.substr(3) : content);
  const auto typed = values_;
  const po::options_description none;
  try {
    for (const po::option& found : po::parse_config_file(stream, none, true).options) {
      const Option& option = find_option(groups, found.string_key);
      const std::string value = found.value.front();
      const bool is_flag = *option.value == 0;
      const bool is_off = value == "no" || value == "false" || value == "0";
      if (is_flag && !is_off && !value.empty() && value != "yes" && value != "true" && value != "1") {
        throw InvalidInput(fmt::format("{} takes yes or no, not {}.", option.name, in_quotes(value)));
      }
      if (!typed.contains(option.name) && !(is_flag && is_off)) keep(option, value);
    }
  } catch (const po::error& error) {
    throw InvalidInput(fmt::format("{}: {}. Write one option a line, as in: model = knn:k=5", file, error.what()));
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{}: {}", file, error.what()));
  }
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::vector<std::pair<std::string, std::string>> Arguments::in_order(const std::vector<std::string>& names) const {
  auto chosen = sequence_;
  std::erase_if(chosen,
                [&](const auto& entry) { return std::find(names.begin(), names.end(), entry.first) == names.end(); });
  return chosen;
}

std::string Arguments::required(const std::string& name) const {
  if (!has(name)) throw InvalidInput(fmt::format("this command needs --{}. See --help.", name));
  return text(name);
}

double Arguments::real(const std::string& name, double fallback) const {
  if (!has(name)) return fallback;
  if (const std::optional<double> number = parse_number(text(name))) return *number;
  throw InvalidInput(fmt::format("--{} takes a number, not {}.", name, in_quotes(text(name))));
}

Index Arguments::whole(const std::string& name, Index fallback, Index least) const {
  return has(name) ? whole_number(name, text(name), least) : fallback;
}

int Arguments::choice(const std::string& name, const std::vector<std::string>& choices, int fallback) const {
  if (!has(name)) return fallback;
  const auto found = std::find(choices.begin(), choices.end(), text(name));
  if (found == choices.end()) throw InvalidInput(unknown_name("--" + name, text(name), choices));
  return static_cast<int>(found - choices.begin());
}

Index whole_number(const std::string& name, const std::string& text, Index least) {
  const double number = parse_number(text).value_or(undefined);
  if (number >= static_cast<double>(least) && number < 0x1p53 && number == std::floor(number))
    return static_cast<Index>(number);
  throw InvalidInput(fmt::format("--{} takes a whole number from {} to 9e15, not {}.", name, least, in_quotes(text)));
}

std::string help_text(const std::vector<OptionGroup>& groups) {
  std::ostringstream text;
  text << description_of(groups);
  return text.str();
}

}  // namespace foldwise::cli
