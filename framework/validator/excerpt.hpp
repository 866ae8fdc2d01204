#pragma once

#include <foldwise/rows.hpp>

namespace foldwise {

struct Data;

/// A sample of the rows of a user's file, to check a plugin on.
struct Excerpt {
  /// A column as the file has it.
  struct RawColumn {
    std::string name;
    std::vector<double> cells;        ///< Numbers, indices of levels or dates, with NaN for a gap; none for text.
    std::vector<std::string> levels;  ///< Of a category.
    std::vector<std::string> texts;   ///< Of free text.
    bool is_date = false;
  };

  std::vector<double> features;  ///< Filled, encoded and scaled, in row-major order.
  std::vector<double> targets;
  Indices groups;
  std::vector<double> times;
  std::vector<std::string> classes;
  std::vector<RawColumn> raw_columns;  ///< The texts, the dates, and whatever a setting may name as a side column.
};

/// At most 500 rows, spread evenly, so that the checks stay quick. `specs` are the settings that the user asks for.
Excerpt excerpt_of(const Data& data, const std::vector<std::string>& specs);

}  // namespace foldwise
