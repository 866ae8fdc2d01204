// Schemas and preprocessing as bytes. Saved models hold these too, so a change here needs a new model format.
#pragma once

#include "data/data.hpp"
#include "data/encoder.hpp"
#include "system/archive.hpp"

namespace foldwise {

template <>
struct Members<Feature> {
  static auto of(auto& feature) {
    return std::tie(feature.name, feature.categorical, feature.levels, feature.unit, feature.has_gaps);
  }
};
template <>
struct Members<Precedent> {
  static auto of(auto& form) {
    return std::tie(form.format, form.header, form.delimiter, form.decimal, form.names, form.target);
  }
};
template <>
struct Members<Schema> {
  static auto of(auto& schema) {
    return std::tie(schema.features, schema.target, schema.classes, schema.form, schema.missing_words);
  }
};
template <>
struct Members<Preprocessing::OneHot> {
  static auto of(auto& one_hot) { return std::tie(one_hot.columns, one_hot.other, one_hot.width); }
};

/// All that a worker needs of Data besides its values.
template <>
struct Members<Data> {
  static auto of(auto& data) {
    return std::tie(data.schema, data.targets, data.weights, data.times, data.groups, data.own_rows);
  }
};

}  // namespace foldwise
