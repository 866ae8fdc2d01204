#include "pipeline/consistency.hpp"

#include <algorithm>

#include "options/messages.hpp"

namespace foldwise {
namespace {

bool is_consistent(const Feature& feature, const Preprocessing::OneHot& one_hot) {
  const auto in_range = [&](Index column) { return column >= -1 && column < one_hot.width; };
  return one_hot.width >= 0 && one_hot.width <= most_levels + 1 &&
         one_hot.columns.size() <= feature.levels.size() + 1 && in_range(one_hot.other) &&
         std::ranges::all_of(one_hot.columns, in_range);
}

/// A component is promised codes below `count`, and NaN (-1) only if it takes gaps. A step that takes new levels may
/// also be given the code `count`.
bool is_consistent(const Feature& feature, const Preprocessing::Coding& coding, bool keeps_gaps, bool new_levels) {
  const auto in_range = [&](Index code) {
    return code >= (keeps_gaps ? -1 : 0) && (code < coding.count || (new_levels && code == coding.count));
  };
  return coding.codes.size() == feature.levels.size() + 1 && coding.count <= std::ssize(coding.codes) &&
         in_range(coding.other) && std::ranges::all_of(coding.codes, in_range);
}

}  // namespace

bool is_consistent(const std::vector<Feature>& features, const Preprocessing& learned, bool new_levels) {
  const std::size_t count = features.size();
  if (learned.fills.size() != count || learned.offsets.size() != count || learned.scales.size() != count ||
      learned.one_hots.size() != count || (!learned.codings.empty() && learned.codings.size() != count))
    return false;
  for (std::size_t index = 0; index < count; ++index) {
    const Feature& feature = features[index];
    if (!(learned.scales[index] > 0) || !std::isfinite(learned.fills[index] + learned.offsets[index])) return false;
    if (!feature.categorical) continue;
    if (!is_consistent(feature, learned.one_hots[index]) ||
        (!learned.codings.empty() && !is_consistent(feature, learned.codings[index], learned.keeps_gaps, new_levels)))
      return false;
  }
  return true;
}

bool changes_no_number(const Preprocessing& learned) {
  return learned.keeps_gaps && std::ranges::count(learned.offsets, 0.0) == std::ssize(learned.offsets) &&
         std::ranges::count(learned.scales, 1.0) == std::ssize(learned.scales);
}

void require_intake(const Component& taker, const Preprocessing& learned) {
  const bool lacks_gaps = learned.keeps_gaps && !taker.has(can::gaps);
  if (!lacks_gaps && (learned.codings.empty() || taker.has(can::categories))) return;
  throw InvalidInput(
      compose("it was fitted by a {} that takes {}, which {} does not. Pass the plugin that fitted it with [plugin].",
              taker.kind(), lacks_gaps ? "gaps" : "categories", taker.title()));
}

}  // namespace foldwise
