#pragma once

#include <zip.h>

#include <memory>
#include <string>
#include <string_view>

namespace foldwise {

/// The zip archive that holds a workbook's parts. It is read with libzip, since liborcus's reader verifies no checksum,
/// and allocates the size that a part claims before that size can be checked.
class Package {
 public:
  /// Borrows `bytes`. Throws InvalidInput if they are damaged, or would expand past the limit.
  explicit Package(std::string_view bytes);

  [[nodiscard]] bool has(const std::string& part) const;
  /// Throws InvalidInput if it is missing, damaged or encrypted.
  [[nodiscard]] std::string read(const std::string& part) const;

 private:
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_;
};

}  // namespace foldwise
