#pragma once

#include <foldwise/rows.hpp>
#include <map>

namespace foldwise::testing {

/// Owns what Matrix::Sides views.
class SideTable {
 public:
  /// If there are `levels`, every column holds indices into them.
  explicit SideTable(std::map<std::string, std::vector<double>> columns, std::vector<const char*> levels = {})
      : columns_(std::move(columns)), levels_(std::move(levels)) {
    for (const auto& [name, cells] : columns_)
      headers_.push_back({sizeof(fw_side), name.c_str(), std::ssize(levels_), levels_.data()});
    for (const fw_side& header : headers_) pointers_.push_back(&header);
    for (std::size_t row = 0; row < columns_.begin()->second.size(); ++row) {
      for (const auto& [name, cells] : columns_) values_.push_back(cells[row]);
    }
  }
  SideTable(const SideTable&) = delete;
  SideTable& operator=(const SideTable&) = delete;

  [[nodiscard]] Matrix::Sides view() const { return {pointers_, values_.data()}; }

 private:
  std::map<std::string, std::vector<double>> columns_;
  std::vector<const char*> levels_;
  std::vector<fw_side> headers_;
  std::vector<const fw_side*> pointers_;
  std::vector<double> values_;
};

}  // namespace foldwise::testing
