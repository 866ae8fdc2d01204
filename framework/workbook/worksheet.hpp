#pragma once

#include "read/workbook.hpp"
#include "workbook/number_format.hpp"
#include "workbook/package.hpp"

namespace foldwise {

/// What the cells of every sheet refer to.
struct CellContext {
  std::vector<std::string_view> strings;  ///< They must live as long as the sheet.
  std::vector<NumberFormat> formats;
  DateSystem date_system = DateSystem::from_1900;
  bool awaits_calculation = false;
};

/// Fills `sheet`. Throws InvalidInput.
void read_worksheet(const Package& package, const std::string& part, const CellContext& context, Sheet& sheet);

/// Whether any cell has a value or a formula. Cells that are only formatted do not count.
bool worksheet_has_content(const Package& package, const std::string& part);

}  // namespace foldwise
