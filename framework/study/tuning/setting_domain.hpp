#pragma once

#include <foldwise/search_run.hpp>

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// A procedure's grid as a search component sees it, and the way back from its points to settings.
class SettingDomain {
 public:
  /// Borrows the grid, which must have several settings.
  SettingDomain(const Procedure& procedure, const Grid& grid, Index split_count);

  [[nodiscard]] const Domain& domain() const { return domain_; }

  /// Of a point in the domain. Parameters that have no effect there are left out.
  [[nodiscard]] Setting setting_at(const Point& point) const;

 private:
  /// A parameter that some setting has.
  struct Slot {
    const Parameter* parameter;
    std::vector<Value> values;  ///< Distinct, and in the order of their positions.
    Index dimension = -1;       ///< None if it has the same value throughout.
  };

  void add(const Axis& axis);
  void find_parent(const Parameter& parameter, Dimension& dimension) const;
  void list(const std::vector<Setting>& settings);

  std::vector<Slot> slots_;  ///< The steps' and then the model's, as they are declared.
  Domain domain_;
};

}  // namespace foldwise
