#pragma once

#include <algorithm>

#include "data/data.hpp"

namespace foldwise {

using SharedFeatures = std::shared_ptr<const std::vector<Feature>>;

/// A pointer that does not own `features`, which must outlive every copy of it.
inline SharedFeatures borrowed(const std::vector<Feature>& features) { return {SharedFeatures(), &features}; }

/// The name of the user's column that a feature came from, or its own if it mixes several.
inline const std::string& source_of(const Feature& feature) {
  return feature.source.empty() ? feature.name : feature.source;
}

/// Some rows at one point of a pipeline: as the data have them, or as a step left them.
struct Frame {
  Frame(SharedFeatures described, FeatureStore store, Indices chosen)
      : features(std::move(described)), cells(std::move(store)), rows(std::move(chosen)) {}
  /// `data` must outlive it.
  Frame(const Data& data, std::span<const Index> chosen)
      : Frame(borrowed(data.schema.features), data.features, {chosen.begin(), chosen.end()}) {}

  SharedFeatures features;
  FeatureStore cells;  ///< It may hold other rows too, such as test rows.
  Indices rows;        ///< Which rows of `cells` belong to the frame.

  [[nodiscard]] Index row_count() const { return std::ssize(rows); }
  [[nodiscard]] Index width() const { return std::ssize(*features); }
  [[nodiscard]] const Feature& feature(Index index) const { return (*features)[index]; }
  [[nodiscard]] bool has_consecutive_rows() const {
    return std::adjacent_find(rows.begin(), rows.end(), [](Index row, Index next) { return next != row + 1; }) ==
           rows.end();
  }
};

}  // namespace foldwise
