#pragma once

#include <foldwise/rows.hpp>
#include <string>
#include <vector>

#include "read/date_form.hpp"

namespace foldwise {

/// What the cells of a feature stand for. Text and dates must pass through a step before a model can use them.
enum class Content : std::uint8_t {
  plain,  ///< Numbers, or the levels of a category.
  text,   ///< Indices into FeatureStore::texts.
  date,   ///< Seconds since 1970, in local time as written.
};

struct Feature {
  std::string name{};
  bool categorical = false;
  std::vector<std::string> levels{};
  std::string unit{};     ///< The unit that its numbers were written with, if any.
  bool has_gaps = false;  ///< Some row lacks a value.
  Content content = Content::plain;
  DateForm date_form{};

  /// The remaining members are only for a feature that a step made, and are as in NewColumn.
  std::string source{};
  bool scaled = false;
  bool indicator = false;
  double offset = 0;
  double scale = 1;
  bool sparse = false;  ///< The step gave it in sparse rows.
};

/// A column that a component's parameter names. It has no gaps.
struct Side {
  std::string key{};  ///< The parameter's value as it was typed, which may be the column's number.
  Feature column{};
};

/// The columns that a test table, or rows to predict, must match.
struct Schema {
  std::vector<Feature> features{};
  std::string target{};
  std::vector<std::string> classes{};  ///< Empty for regression. Of two, the second is the positive one.
  std::vector<Side> sides{};
};

}  // namespace foldwise
