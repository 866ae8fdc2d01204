// The C API's handles, as the tests hold them.
#pragma once

#include <foldwise/handles.h>

#include <nlohmann/json.hpp>

#include "framework/api/tables.hpp"

namespace foldwise::testing {

using Json = nlohmann::json;

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

inline void require_ok(fw_status status) { REQUIRE_MESSAGE(status == FW_OK, std::string(fw_last_error())); }

/// Checks for FW_INVALID, with `words` in the reason and none of the command's flags.
inline void check_invalid(fw_status status, const std::string& words) {
  const std::string reason = fw_last_error();
  CHECK_MESSAGE(status == FW_INVALID, words);
  CHECK_MESSAGE((reason.find(words) != std::string::npos && reason.find("--") == std::string::npos), reason, " lacks ",
                words);
}

/// What `make` gives through its last argument.
template <class Handle, class Make, class... Arguments>
Owned<Handle> owned(void (*free)(Handle*), Make make, Arguments... arguments) {
  Handle* handle = nullptr;
  require_ok(make(arguments..., &handle));
  return {handle, free};
}

template <class Make, class... Arguments>
std::string text_from(Make make, Arguments... arguments) {
  return owned(fw_free, make, arguments...).get();
}

inline const fw_registry* c_registry() {
  static const auto shared = owned(fw_registry_free, fw_registry_new, nullptr);
  return shared.get();
}

inline Owned<fw_table> c_table_of(const std::filesystem::path& file) {
  return owned(fw_table_free, fw_table_of_file, file.c_str());
}

inline Owned<fw_dataset> c_dataset(const char* study, const fw_table* table, const std::string& options,
                                   const fw_table* test = nullptr) {
  return owned(fw_dataset_free, fw_dataset_new, c_registry(), study, table, test, options.c_str());
}

inline Owned<fw_result> c_study(const char* study, const fw_dataset* dataset, const std::string& options,
                                const fw_registry* registry = c_registry()) {
  return owned(fw_result_free, fw_study, registry, study, dataset, options.c_str(), nullptr);
}

inline Owned<fw_saved_model> c_model_of(const Owned<fw_result>& result) {
  return owned(fw_model_free, fw_result_model, result.get());
}

inline std::string c_text(const Owned<fw_result>& result, const char* format) {
  return text_from(fw_result_text, result.get(), format);
}

/// Without what may vary between equal runs.
inline Json steady(const std::string& text) {
  Json json = Json::parse(text);
  json.erase("run");
  return json;
}

inline std::vector<double> c_predictions(const fw_saved_model* model, const fw_table* table) {
  const auto result = owned(fw_result_free, fw_model_predict, model, table, nullptr);
  fw_predictions found{sizeof found};
  require_ok(fw_result_predictions(result.get(), &found));
  return {found.values, found.values + found.count};
}

}  // namespace foldwise::testing
