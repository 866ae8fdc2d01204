#pragma once

#include <cstring>

#include "read/syntax.hpp"

namespace foldwise {

/// Lets cells that are already separate go through the typing of text. A record holds each cell as a 32-bit length and
/// then its bytes.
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
