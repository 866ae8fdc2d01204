#include "report/doubts.hpp"

#include <algorithm>

namespace foldwise {
namespace {

/// A result keeps its warnings only as text, so each kind is known by a phrase that all its wordings share.
bool has_warning_with(const StudyResult& result, std::string_view phrase) {
  return std::ranges::any_of(result.warnings,
                             [&](const std::string& warning) { return warning.find(phrase) != std::string::npos; });
}

}  // namespace

bool suspects_leak(const StudyResult& result) {
  return has_warning_with(result, "predicts the target almost perfectly") ||
         has_warning_with(result, "The target is almost exactly");
}

bool mixes_dates(const StudyResult& result) { return has_warning_with(result, "the splits mix earlier and later"); }

std::string leak_sentence(const StudyResult& result) {
  return suspects_leak(result) ? "A warning points to a leak. If there is one, the error on new rows will be worse."
                               : "";
}

}  // namespace foldwise
