#pragma once

#include <fmt/core.h>

#include <foldwise/errors.hpp>
#include <string_view>

namespace foldwise {

[[noreturn]] inline void refuse_damaged(std::string_view cause) {
  throw InvalidInput(fmt::format(
      "the workbook is damaged: {}.\nFetch the file again, or open it in a spreadsheet program and save it anew.",
      cause));
}

}  // namespace foldwise
