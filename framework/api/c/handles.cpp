#include "api/c/handles.hpp"

#include <cstdlib>

namespace foldwise {
namespace {

thread_local std::string last_error;

}  // namespace

/// The SDK's guard turns exceptions into statuses; the context that it needs here only keeps the reason.
fw_status status_of(const std::function<void()>& work) noexcept {
  const fw_context context{.size = sizeof(fw_context),
                           .fail = [](const fw_context* /*context*/, const char* reason) { last_error = reason; }};
  return bridge::guard(&context, [&] {
    const SpellingScope literals(Spelling::literals);
    with_spelled_errors(work);
  });
}

char* copy_for_caller(std::string_view text) {
  auto* copy = static_cast<char*>(std::malloc(text.size() + 1));
  if (copy == nullptr) throw std::bad_alloc();
  *std::ranges::copy(text, copy).out = 0;
  return copy;
}

fw_status make_text(char** text, const std::function<std::string()>& make) noexcept {
  return status_of([&] {
    required(text, "the place for the text") = nullptr;
    *text = copy_for_caller(make());
  });
}

std::string json_text(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<std::string> strings_of(const char* const* texts, Index count) {
  std::vector<std::string> strings;
  for (const char* text : bridge::span_of(texts, std::max<Index>(count, 0)))
    strings.emplace_back(bridge::or_empty(text));
  return strings;
}

}  // namespace foldwise

const char* fw_last_error() { return foldwise::last_error.c_str(); }

void fw_free(char* json) { std::free(json); }
