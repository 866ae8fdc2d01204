#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <sstream>

#include "cli/typed_values.hpp"
#include "system/files.hpp"
#include "text/terminal.hpp"
#include "text/words.hpp"

namespace foldwise::cli {
namespace {

namespace po = boost::program_options;

bool is_flag(const Option& option) { return option.value.empty(); }

void describe(const Option& option, po::options_description& section) {
  const std::string name(option.name);
  const std::string help = help_line(option);
  if (is_flag(option)) {
    section.add_options()(name.c_str(), help.c_str());
  } else {
    section.add_options()(name.c_str(), po::value<std::string>()->value_name(std::string(option.value)), help.c_str());
  }
}

po::options_description description_of(const std::vector<const Option*>& options) {
  po::options_description all(terminal_width);
  for (auto next = options.begin(); next != options.end();) {
    const std::string_view heading = (*next)->section;
    po::options_description section(std::string(heading), terminal_width);
    for (; next != options.end() && (*next)->section == heading; ++next) describe(**next, section);
    all.add(section);
  }
  return all;
}

bool is_on(const Option& flag, const std::string& value) {
  if (value == "no" || value == "false" || value == "0") return false;
  if (value.empty() || value == "yes" || value == "true" || value == "1") return true;
  throw InvalidInput(fmt::format("{} takes yes or no, not {}.", flag.name, in_quotes(value)));
}

}  // namespace

Arguments::Arguments(const std::vector<std::string>& words, const Command& command)
    : options_(options_of(command.taker)), prints_csv_((command.taker & (taker::predict | taker::split)) != 0) {
  // Without short options and guessing, -999 is a value and an abbreviation is an error.
  constexpr int style = po::command_line_style::allow_long | po::command_line_style::long_allow_adjacent |
                        po::command_line_style::long_allow_next;
  const po::options_description description = description_of(options_);
  try {
    for (const po::option& found :
         po::command_line_parser(words).options(description).style(style).allow_unregistered().run().options) {
      const std::string value = found.value.empty() ? "" : found.value.front();
      if (!found.string_key.empty()) {
        take(option_named(found.string_key), value);
      } else if (value.size() == 2 && value[0] == '-') {
        throw InvalidInput(
            fmt::format("there is no option {}: options are spelled out, after two dashes. See --help.", value));
      } else {
        operands_.push_back(value);
        if (!command.operand_kind.empty()) specs_.push_back(value);
        spelled_out_.push_back(value);
      }
    }
  } catch (const po::error& error) {
    throw InvalidInput(fmt::format("{}. See --help.", error.what()));
  }
  if (!values_.config.empty()) read_config();

  // What the command does differently from the library, and what one option decides for several structs.
  values_.registry.user_plugins = values_.registry.pin_blas = true;
  values_.study.details = !values_.out.empty();
  values_.read.jobs = values_.study.run.jobs;
  if (has("timeout") && values_.study.run.timeout <= 0)
    throw InvalidInput("--timeout must be a number of seconds above 0.");
}

bool Arguments::has(std::string_view name) const {
  return std::any_of(given_.begin(), given_.end(), [&](const Option* option) { return option->name == name; });
}

const Option& Arguments::option_named(const std::string& name) const {
  std::vector<std::string> flags;
  for (const Option* option : options_) {
    if (option->name == name) return *option;
    flags.push_back(fmt::format("--{}", option->name));
  }
  if (prints_csv_ && (name.starts_with("out") || name == "save")) {
    throw InvalidInput(fmt::format(
        "this command has no option --{}. It prints CSV to standard output.\nTo keep that in a file, add: > FILE.csv",
        name));
  }
  throw InvalidInput(
      fmt::format("this command has no option --{}. {}See --help.", name, did_you_mean("--" + name, flags)));
}

void Arguments::take(const Option& option, const std::string& value) {
  const OptionField field = option.field(values_);
  if (!is_flag(option) && !is_list(field) && has(option.name))
    throw InvalidInput(fmt::format("--{} is given twice, but takes one value. Keep one.", option.name));
  if (!is_flag(option) && ((value.empty() && !is_list(field)) || (value.starts_with("--") && value.size() > 2)))
    throw InvalidInput(fmt::format("--{} lacks its {}. See --help.", option.name, option.value));
  set_typed_value(option, value, field);
  given_.push_back(&option);
  if (!option.components.empty()) specs_.push_back(value);
  if (option.name == "config") return;
  spelled_out_.push_back(fmt::format("--{}", option.name));
  if (!is_flag(option)) spelled_out_.push_back(value);
}

/// Boost's reader of such files would take any # for a comment, even in a column's name, and gives no line numbers.
void Arguments::read_config() {
  const std::string content = read_file(values_.config);
  const std::vector<const Option*> typed = given_;
  Index number = 0;
  for (const std::string& whole : split_at(content.substr(content.starts_with("\xEF\xBB\xBF") ? 3 : 0), '\n')) {
    ++number;
    const std::string_view line =
        trim(std::string_view(whole).substr(0, std::min(whole.find(" #"), whole.find("\t#"))));
    if (line.empty() || line.starts_with('#')) continue;
    try {
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos) throw InvalidInput("write one option a line, as in: model = knn:k=5");
      const Option& option = option_named(std::string(trim(line.substr(0, equals))));
      const std::string value(trim(line.substr(equals + 1)));
      const bool replaced = std::find(typed.begin(), typed.end(), &option) != typed.end();
      if (!replaced && (!is_flag(option) || is_on(option, value))) take(option, value);
    } catch (const InvalidInput& error) {
      throw InvalidInput(fmt::format("{}, line {}: {}", values_.config, number, error.what()));
    }
  }
}

std::string help_text(Takers command) {
  std::ostringstream text;
  text << description_of(options_of(command));
  return text.str();
}

}  // namespace foldwise::cli
