#include <fmt/core.h>

#include <cstring>

#include "api/c/handles.hpp"
#include "report/json.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::string text_of_result(const fw_result& result, const std::string& format) {
  const std::vector<std::string> formats{"json", "text", "html", "csv", "explanation", "remarks"};
  if (std::ranges::count(formats, format) == 0) throw InvalidInput(unknown_name("format", format, formats));
  if (format == "remarks") return json_text({{"warnings", result.warnings}, {"notes", result.notes}});
  if (format == "csv" ? !result.csv : !result.report)
    throw InvalidInput(fmt::format("this kind of result has no {}.", format));
  if (format == "explanation") {
    const auto* const* compared = std::get_if<const CompareResult*>(&result.report->result);
    if (compared == nullptr) throw InvalidInput("only the results of compare and explain have an explanation.");
    return explanation_json(**compared);
  }
  if (format == "csv") return result.csv();
  return format == "json"   ? to_json(*result.report)
         : format == "html" ? to_html(*result.report)
                            : to_text(*result.report);
}

/// Copies `value` into a caller's struct, which is shorter if the caller was built against an older release.
template <class Growable>
void fill_in(Growable* target, std::string_view name, Growable value) {
  value.size = std::min(value.size, required(target, name).size);
  if (value.size <= sizeof value.size) throw InvalidInput(fmt::format("set the size of {} to its sizeof.", name));
  std::memcpy(target, &value, value.size);
}

}  // namespace
}  // namespace foldwise

fw_status fw_result_text(const fw_result* result, const char* format, char** text) {
  using namespace foldwise;
  return make_text(text, [&] { return text_of_result(required(result, "the result"), bridge::or_empty(format)); });
}

fw_status fw_result_model(const fw_result* result, fw_saved_model** model) {
  using namespace foldwise;
  return status_of([&] {
    required(model, "the place for the new handle") = nullptr;
    if (required(result, "the result").model) *model = new fw_saved_model{*result->model};
  });
}

fw_status fw_result_predictions(const fw_result* result, fw_predictions* predictions) {
  using namespace foldwise;
  return status_of([&] {
    if (!required(result, "the result").predictions) throw InvalidInput("this result is not of fw_model_predict.");
    fill_in(predictions, "the fw_predictions", bridge::to_c(result->predictions->view()));
  });
}

fw_status fw_result_intervals(const fw_result* result, fw_intervals* intervals) {
  using namespace foldwise;
  return status_of([&] {
    const std::optional<PredictResult>& found = required(result, "the result").predictions;
    if (!found || (!found->values.empty() && found->low.empty() && found->in_set.empty()))
      throw InvalidInput("this result has no intervals. Give fw_model_predict the option interval.");
    const auto or_null = [](const auto& array) { return array.empty() ? nullptr : array.data(); };
    fill_in(intervals, "the fw_intervals",
            {sizeof(fw_intervals), std::ssize(found->values), found->class_count, or_null(found->low),
             or_null(found->high), or_null(found->in_set)});
  });
}

void fw_result_free(fw_result* result) { delete result; }
