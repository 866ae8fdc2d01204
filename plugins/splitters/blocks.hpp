#pragma once

#include <foldwise/splitter.hpp>
#include <optional>

#include "plane.hpp"

namespace foldwise::splitters {

/// `blocks`: spatial block cross-validation (Roberts et al. 2017). It cuts the map into squares, and runs `kfold` with
/// each square as a group.
class Blocks final : public Splitter {
 public:
  static Description describe();
  explicit Blocks(const Setting& setting);
  [[nodiscard]] Splits split(const Rows& rows, const Context& context) const override;

 private:
  [[nodiscard]] std::vector<Place> places_of(const Rows& rows) const;
  void require_enough(const Rows& blocked, double side, bool has_groups) const;
  void warn_of_poor_side(const Rows& blocked, const Indices& squares, const Splits& splits,
                         const Context& context) const;
  void keep_distance(Splits& splits, std::span<const Place> places, const Context& context) const;

  std::string x_;
  std::string y_;
  std::optional<double> side_;
  double buffer_;
  Index folds_;
  Index repeats_;
};

}  // namespace foldwise::splitters
