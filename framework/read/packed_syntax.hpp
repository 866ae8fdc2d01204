#pragma once

#include <cstring>

#include "read/syntax.hpp"

namespace foldwise {

/// For cells that are already apart, and only wait to be typed. A record has the length and then the bytes of each.
class PackedSyntax final : public Syntax {
 public:
  static void pack(std::string_view cell, std::string& record) {
    const auto size = static_cast<std::uint32_t>(cell.size());
    record.append(reinterpret_cast<const char*>(&size), sizeof size).append(cell);
  }

  [[nodiscard]] Role role(std::string_view /*record*/) const override { return Role::row; }

  void split(std::string_view record, Fields& fields) const override {
    fields.clear();
    for (std::uint32_t size = 0; !record.empty(); record.remove_prefix(sizeof size + size)) {
      std::memcpy(&size, record.data(), sizeof size);
      fields.cells.push_back(record.substr(sizeof size, size));
    }
  }
};

}  // namespace foldwise
