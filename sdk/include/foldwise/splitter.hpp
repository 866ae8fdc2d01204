#pragma once

#include <foldwise/context.hpp>
#include <foldwise/description.hpp>
#include <foldwise/split.hpp>

namespace foldwise {

/// Divides rows into training and test rows. It is given groups only if it declares can::groups, and times only if
/// it declares can::times; otherwise the host refuses such data. Copies of one row come as a group.
class Splitter {
 public:
  static constexpr const char* kind = "splitter";

  virtual ~Splitter() = default;

  /// Throws InvalidInput if there are too few rows.
  [[nodiscard]] virtual Splits split(const Rows& rows, const Context& context) const = 0;
};

}  // namespace foldwise
