// What stands behind the handles of foldwise/handles.h, and what their functions share.
#pragma once

#include <foldwise/handles.h>

#include <foldwise/host/input_table.hpp>
#include <mutex>
#include <nlohmann/json.hpp>

#include "api/spelling.hpp"

struct fw_registry {
  foldwise::Registry registry;
};

struct fw_table {
  foldwise::InputTable table;
};

struct fw_dataset {
  foldwise::Dataset data;
  nlohmann::json column_options;   ///< The options about columns and reading that it was made with.
  std::vector<std::string> files;  ///< The files that it came from.
};

struct fw_monitor {
  fw_observer observer{};
  std::atomic<bool> cancelled = false;
  mutable std::mutex mutex{};
  foldwise::Progress progress{};
};

/// Any kind of result. The members that do not apply to its kind are empty.
struct fw_result {
  std::shared_ptr<const void> owner{};  ///< Keeps alive the result that `report` and `csv` borrow.
  std::optional<foldwise::Reportable> report{};
  std::function<std::string()> csv{};
  std::optional<foldwise::SavedModel> model{};
  std::optional<foldwise::PredictResult> predictions{};
  std::vector<std::string> warnings{};  ///< The warnings and notes that are not part of `report`.
  std::vector<std::string> notes{};

  template <class Result>
  static fw_result reporting(Result result) {
    const auto kept = std::make_shared<const Result>(std::move(result));
    fw_result made{kept, *kept};
    if constexpr (requires { kept->held_out; }) made.csv = [kept] { return predictions_csv(*kept); };
    if constexpr (requires { kept->model.has_value(); }) made.model = kept->model;
    return made;
  }
};

struct fw_saved_model {
  foldwise::SavedModel model;
};

namespace foldwise {

/// Runs the work of a C function: it turns an exception into a status, and keeps the reason for fw_last_error.
fw_status status_of(const std::function<void()>& work) noexcept;

/// Throws InvalidInput if the caller passed null.
template <class T>
T& required(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw InvalidInput(std::string(name) + " is NULL.");
  return *pointer;
}

/// Sets `*handle` to a new one with the value of `make`, or to null if that fails.
template <class Handle, class Make>
fw_status make_handle(Handle** handle, const Make& make) {
  return status_of([&] {
    required(handle, "the place for the new handle") = nullptr;
    *handle = new Handle(make());
  });
}

/// The same for text, or bytes, which the caller frees with fw_free.
fw_status make_text(char** text, const std::function<std::string()>& make) noexcept;
char* copy_for_caller(std::string_view text);

std::string json_text(const nlohmann::json& json);
/// A null entry is an empty string.
std::vector<std::string> strings_of(const char* const* texts, Index count);

}  // namespace foldwise
