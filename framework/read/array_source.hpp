#pragma once

#include "read/table_source.hpp"

namespace foldwise {

/// Presents a caller's Arrays as a table, so that they go through the same rules as a file.
class ArraySource final : public TableSource {
 public:
  /// Borrows the arrays. Throws InvalidInput if their sizes disagree.
  explicit ArraySource(const Arrays& arrays);

  /// The roles of the columns, with the names given to the arrays of targets, weights, times and groups.
  [[nodiscard]] const Roles& roles() const { return roles_; }

  [[nodiscard]] const TableHeader& header() const override { return header_; }
  Table next(const TableRequest& request) override;
  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] TableForm form() const override { return {.names = header_.names}; }

 private:
  /// Appends a column and returns its name: `name`, with underscores added if a feature already has that name.
  std::string add_role(std::string name, std::span<const double> values);

  Matrix features_;
  TableHeader header_{.source = "the arrays"};
  Roles roles_;
  std::vector<double> group_ranks_;
  std::vector<std::span<const double>> role_values_;
  bool done_ = false;
};

}  // namespace foldwise
