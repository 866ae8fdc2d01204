// Reads back from a result's JSON what `rank` needs.
#include <fmt/core.h>

#include <foldwise/errors.hpp>
#include <foldwise/host/rank.hpp>
#include <nlohmann/json.hpp>

#include "report/json_format.hpp"
#include "system/files.hpp"

namespace foldwise {

Standing read_standing(const std::filesystem::path& result) {
  return standing_from_json(result.string(), read_file(result));
}

Standing standing_from_json(const std::string& name, std::string_view json) {
  using nlohmann::ordered_json;
  const ordered_json object = ordered_json::parse(json, nullptr, false);
  try {
    if (object.at("format").get<int>() > json_format)
      throw InvalidInput(fmt::format("{} is from a newer Foldwise. Use that one.", name));
    Standing standing{name,
                      {},
                      object.value("/plan/higher_is_better"_json_pointer, false),
                      object.value("/run/data_hash"_json_pointer, "")};
    for (const ordered_json& model : object.at("models")) {
      standing.errors.emplace_back(model.at("name"),
                                   model.at("error").is_null() ? undefined : model.at("error").get<double>());
    }
    return standing;
  } catch (const ordered_json::exception&) {
    throw InvalidInput(
        fmt::format("{} is not the JSON of compare or assess. Give the result.json of one of those.", name));
  }
}

}  // namespace foldwise
