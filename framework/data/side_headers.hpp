#pragma once

#include "data/feature_store.hpp"
#include "data/schema.hpp"

namespace foldwise {

/// Owns the fw_side structs through which components see the side columns.
class SideHeaders {
 public:
  SideHeaders() = default;
  /// `sides` must outlive it.
  explicit SideHeaders(const std::vector<Side>& sides);
  SideHeaders(SideHeaders&&) = default;
  SideHeaders& operator=(SideHeaders&&) = default;

  /// `cells` is dense, and has a column for each side.
  [[nodiscard]] Matrix::Sides of(const FeatureStore& cells) const { return {pointers_, cells.matrix().values}; }

 private:
  std::vector<std::vector<const char*>> level_names_;
  std::vector<fw_side> headers_;
  std::vector<const fw_side*> pointers_;
};

}  // namespace foldwise
