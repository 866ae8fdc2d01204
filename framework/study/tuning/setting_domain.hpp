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

  /// The setting at a point of the domain. Parameters that are inactive there are left out.
  [[nodiscard]] Setting setting_at(const Point& point) const;

 private:
  /// A parameter that some setting has.
  struct Slot {
    const Parameter* parameter;
    std::vector<Value> values;  ///< Distinct, and in the order of their positions.
    Index dimension = -1;       ///< Its index in the domain, or -1 if the parameter has only one value.
  };

  void add(const Axis& axis);
  /// Makes `dimension` conditional on the earlier one that the parameter's `active_when` names, if there is one.
  void find_parent(const Parameter& parameter, Dimension& dimension) const;
  void list(const std::vector<Setting>& settings);

  std::vector<Slot> slots_;  ///< The steps' parameters and then the model's, in the order of their declaration.
  Domain domain_;
};

}  // namespace foldwise
