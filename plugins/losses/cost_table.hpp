#pragma once

#include <foldwise/description.hpp>

namespace foldwise::losses {

/// A cost matrix as a CSV file gives it: a row for each true class, a column for each decision.
class CostTable {
 public:
  /// Throws InvalidInput, naming the line, if the file is no such table.
  explicit CostTable(const Value& file);

  [[nodiscard]] Range range() const;

  /// The square, row-major matrix in the order of `class_names`. Throws InvalidInput if the file lacks one of them.
  [[nodiscard]] std::vector<double> matrix_for(std::span<const char* const> class_names) const;

 private:
  void read_line(const std::string& line, const std::string& place);
  [[nodiscard]] Index position(const std::vector<std::string>& names, const char* name, const char* side) const;

  std::string path_;
  std::vector<std::string> truths_;
  std::vector<std::string> decisions_;
  std::vector<double> costs_;
};

}  // namespace foldwise::losses
