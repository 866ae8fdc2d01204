#include "api/json_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>
#include <nlohmann/json.hpp>

#include "text/words.hpp"

namespace foldwise {
namespace {

using Json = nlohmann::json;

/// Returns whether the value has the field's type. The JSON library throws for some values that have not.
template <class T>
bool read_field(const Option& option, const Json& value, T* field) {
  if constexpr (std::is_enum_v<T>) {
    *field = static_cast<T>(word_number(option, value.get<std::string>()));
  } else if constexpr (std::is_same_v<T, std::optional<bool>>) {
    *field = value.get<bool>();
  } else if constexpr (std::is_same_v<T, Index>) {
    *field = !option.words.empty() && value == option.words ? all_rows : value.get<Index>();
    return value.is_string() || Json(*field).dump() == value.dump();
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

void read_option(const Option& option, const Json& value, OptionValues& values) {
  try {
    if (std::visit([&](auto field) { return read_field(option, value, field); }, option.field(values))) return;
  } catch (const Json::exception&) {
    // Reported below, without the library's wording.
  }
  throw InvalidInput(fmt::format("the option {} has the wrong type or range: {}.", keyword_of(option), value.dump()));
}

}  // namespace

OptionValues options_from_json(const char* text, Takers takers) {
  const Json object = Json::parse(text == nullptr || *text == 0 ? "{}" : text, nullptr, false);
  if (!object.is_object()) throw InvalidInput("the options are not a JSON object.");
  const std::vector<const Option*> options = options_of(takers);
  std::vector<std::string> keywords;
  for (const Option* option : options) keywords.push_back(keyword_of(*option));

  OptionValues values;
  for (const auto& entry : object.items()) {
    const auto found = std::find(keywords.begin(), keywords.end(), entry.key());
    if (found == keywords.end()) throw InvalidInput(unknown_name("option", entry.key(), keywords));
    read_option(*options[found - keywords.begin()], entry.value(), values);
  }
  return values;
}

}  // namespace foldwise
