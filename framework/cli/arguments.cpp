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

bool is_on(const Option& flag, const std::string& value) {
  if (value == "no" || value == "false" || value == "0") return false;
  if (value.empty() || value == "yes" || value == "true" || value == "1") return true;
  throw InvalidInput(fmt::format("{} takes yes or no, not {}.", flag.name, in_quotes(value)));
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
        spelled_out_.push_back(value);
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
  if (option.name != std::string_view("config")) {
    spelled_out_.push_back(std::string("--") + option.name);
    if (*option.value != 0) spelled_out_.push_back(value);
  }
  values_[option.name].push_back(std::move(value));
}

/// Boost's reader of such files would take any # for a comment, even in a column's name, and gives no line numbers.
void Arguments::read_config(const std::string& file, const std::vector<OptionGroup>& groups) {
  const std::string content = read_file(file);
  const auto typed = values_;
  Index number = 0;
  for (const std::string& whole : split_at(content.substr(content.starts_with("\xEF\xBB\xBF") ? 3 : 0), '\n')) {
    const std::string origin = fmt::format("{}, line {}: ", file, ++number);
    const std::string_view line =
        trim(std::string_view(whole).substr(0, std::min(whole.find(" #"), whole.find("\t#"))));
    if (line.empty() || line.starts_with('#')) continue;
    try {
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos) throw InvalidInput("write one option a line, as in: model = knn:k=5");
      const Option& option = find_option(groups, std::string(trim(line.substr(0, equals))));
      const std::string value(trim(line.substr(equals + 1)));
      if (typed.contains(option.name) || (*option.value == 0 && !is_on(option, value))) continue;
      keep(option, *option.value == 0 ? "" : value);
      origins_[option.name] = origin;
    } catch (const InvalidInput& error) {
      throw InvalidInput(origin + error.what());
    }
  }
}

void Arguments::refuse(const std::string& name, const std::string& message) const {
  throw InvalidInput((origins_.contains(name) ? origins_.at(name) : "") + message);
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
  refuse(name, fmt::format("--{} takes a number, not {}.", name, in_quotes(text(name))));
}

Index Arguments::whole(const std::string& name, Index fallback, Index least) const {
  try {
    return has(name) ? whole_number(name, text(name), least) : fallback;
  } catch (const InvalidInput& error) {
    refuse(name, error.what());
  }
}

int Arguments::choice(const std::string& name, const std::vector<std::string>& choices, int fallback) const {
  if (!has(name)) return fallback;
  const auto found = std::find(choices.begin(), choices.end(), text(name));
  if (found == choices.end()) refuse(name, unknown_name("--" + name, text(name), choices));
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
