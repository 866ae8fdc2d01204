#pragma once

#include "read/table_source.hpp"

namespace foldwise {

/// A caller's arrays as a table like any other, so that one set of rules serves files and memory.
class ArraySource final : public TableSource {
 public:
  /// Borrows the arrays. Throws InvalidInput if their sizes disagree.
  explicit ArraySource(const Arrays& arrays);

  /// Which of the table's columns the arrays of targets, weights, times and groups became.
  [[nodiscard]] const Roles& roles() const { return roles_; }

  [[nodiscard]] const TableHeader& header() const override { return header_; }
  Table next(const TableRequest& request) override;
  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] TableForm form() const override { return {.names = header_.names}; }

 private:
  /// Returns the column's name, which is `name` unless a feature has that.
  std::string add_role(std::string name, std::span<const double> values);

  Matrix features_;
  TableHeader header_{.source = "the arrays"};
  Roles roles_;
  std::vector<double> group_ranks_;
  std::vector<std::span<const double>> role_values_;
  bool done_ = false;
};

}  // namespace foldwise
