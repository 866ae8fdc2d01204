#pragma once

#include <foldwise/rows.hpp>
#include <string>
#include <vector>

#include "read/date_form.hpp"

namespace foldwise {

/// What the cells of a feature stand for. Only a step can make anything of text or dates.
enum class Content : std::uint8_t {
  plain,  ///< Numbers, or the levels of a category.
  text,   ///< Indices into FeatureStore::texts.
  date,   ///< Seconds since 1970, by the clock time as it was written.
};

struct Feature {
  std::string name{};
  bool categorical = false;
  std::vector<std::string> levels{};
  std::string unit{};     ///< That its numbers were written with, if any.
  bool has_gaps = false;  ///< Some row lacks a value.
  Content content = Content::plain;
  DateForm date_form{};

  /// The rest is only for a feature that a step made, and is as in NewColumn.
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

/// What further rows have to match.
struct Schema {
  std::vector<Feature> features{};
  std::string target{};
  std::vector<std::string> classes{};  ///< Empty for regression. Of two, the second is the positive one.
  std::vector<Side> sides{};
};

}  // namespace foldwise
