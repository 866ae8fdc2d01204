#include "api/c/json_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "options/table.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The order of the keys matters, because `assess` reports its columns in the order in which they were named.
using Json = nlohmann::ordered_json;

/// Returns whether the value has the field's type. For some mismatches the JSON library throws instead.
template <class T>
bool read_field(const Option& option, const Json& value, T* field) {
  if constexpr (std::is_enum_v<T>) {
    *field = static_cast<T>(word_number(option, value.get<std::string>()));
  } else if constexpr (std::is_same_v<T, std::optional<bool>>) {
    *field = value.is_string() ? word_number(option, value.get<std::string>()) == 0 : value.get<bool>();
  } else if constexpr (std::is_same_v<T, Index>) {
    *field = !option.words.empty() && value == option.words ? all_rows : value.get<Index>();
    return value.is_string() ||
           (Json(*field).dump() == value.dump() && (!option.words.empty() || *field >= option.least));
  } else {
    value.get_to(*field);
    // An integer that was cut short or wrapped around no longer reads the same.
    if constexpr (std::is_integral_v<T>) return Json(*field).dump() == value.dump();
  }
  return true;
}

bool read_field(const Option& /*option*/, const Json& value, AssessedColumns field) {
  for (const std::string& name : value.get<std::vector<std::string>>())
    field.columns->push_back({name, field.are_scores});
  return true;
}

/// Wraps a single value in an array if the field is a list, so that "models": "knn" means ["knn"].
template <class Field>
Json as_field_has_it(const Json& value) {
  const bool is_list = std::is_same_v<Field, AssessedColumns> || requires(Field list) {
    list->front();
    list->shrink_to_fit();
  };
  return is_list && !std::is_same_v<Field, std::string*> && !value.is_array() ? Json::array({value}) : value;
}

void read_option(const Option& option, const std::string& key, const Json& value, OptionValues& values) {
  const auto read = [&]<class Field>(Field field) { return read_field(option, as_field_has_it<Field>(value), field); };
  try {
    if (std::visit(read, option.field(values))) return;
  } catch (const Json::exception&) {
    // Reported below, without the library's wording.
  }
  throw InvalidInput(fmt::format("the option {} has the wrong type or range: {}.", key, value.dump()));
}

Json object_in(const char* text) {
  Json object = Json::parse(text == nullptr || *text == 0 ? "{}" : text, nullptr, false);
  if (!object.is_object()) throw InvalidInput("the options are not a JSON object.");
  return object;
}

/// A list, such as `models`, may also be called as the command calls it: `model`.
const Option& option_for(const std::string& key, const std::vector<const Option*>& options) {
  std::vector<std::string> keywords;
  for (const Option* option : options) {
    if (keywords.emplace_back(keyword_of(*option)) == key ||
        (option->name == key && !option->value.empty() && !option->keyword.empty()))
      return *option;
  }
  throw InvalidInput(unknown_name("option", key, keywords));
}

HandleOptions read_options(const Json& object, const std::vector<const Option*>& options, OptionValues defaults) {
  HandleOptions given{std::move(defaults), nlohmann::json::object()};
  std::map<const Option*, std::string> keys;
  for (const auto& entry : object.items()) {
    const Option& option = option_for(entry.key(), options);
    if (const auto [earlier, is_new] = keys.emplace(&option, entry.key()); !is_new)
      throw InvalidInput(fmt::format("{} and {} are one option. Give only one of them.", earlier->second, entry.key()));
    read_option(option, entry.key(), entry.value(), given.values);
    if (option.section == taker::rows::columns || option.section == taker::rows::file)
      given.of_columns[keyword_of(option)] = entry.value();
  }
  return given;
}

/// Whether it is an option of the command that the handles do not take: one about the terminal, one that is an argument
/// of a C function, or one that belongs to fw_registry_new.
bool is_only_for_the_command(const Option* option) {
  static constexpr std::array names{"json", "config", "quiet", "write", "test", "data", "plugin", "cpu"};
  return std::ranges::find(names, option->name) != names.end();
}

}  // namespace

OptionValues options_from_json(const char* text, Takers takers) {
  return read_options(object_in(text), options_of(takers), {}).values;
}

HandleOptions handle_options_from_json(const char* text, Takers takers, std::string_view operand) {
  Json object = object_in(text);
  OptionValues defaults{.study = {.details = (takers & taker::c_details) != 0}};
  if (const std::string key(operand); !key.empty()) {
    if (!object[key].is_string()) throw InvalidInput(fmt::format("this study needs a {}, as text.", key));
    defaults.operand = object[key];
    object.erase(key);
  }
  std::vector<const Option*> options = options_of(takers);
  std::erase_if(options, is_only_for_the_command);
  HandleOptions given = read_options(object, options, std::move(defaults));
  given.values.read.jobs = given.values.study.run.jobs;
  return given;
}

ReadOptions read_options_from_json(const char* text) {
  return handle_options_from_json(text, taker::inspect).values.read;
}

}  // namespace foldwise
