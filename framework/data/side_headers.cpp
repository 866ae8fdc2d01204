#include "data/side_headers.hpp"

namespace foldwise {

SideHeaders::SideHeaders(const std::vector<Side>& sides) {
  for (const Side& side : sides) {
    std::vector<const char*>& names = level_names_.emplace_back();
    for (const std::string& level : side.column.levels) names.push_back(level.c_str());
    headers_.push_back({sizeof(fw_side), side.key.c_str(), std::ssize(names), names.data()});
  }
  for (const fw_side& header : headers_) pointers_.push_back(&header);
}

}  // namespace foldwise
