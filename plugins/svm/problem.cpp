#include "problem.hpp"

namespace foldwise::svm {

Problem Problem::of_numbers(const Rows& rows) {
  Problem problem{.rows = first_indices(rows.count()), .is_regression = true, .target_offset = rows.targets[0]};
  for (const Index row : problem.rows) {
    problem.targets.push_back(rows.targets[row] - problem.target_offset);
    problem.weights.push_back(rows.weight(row));
  }
  return problem;
}

Problem Problem::of_pair(const Rows& rows, ClassPair pair) {
  Problem problem;
  for (Index row = 0; row < rows.count(); ++row) {
    if (rows.label(row) != pair.first && rows.label(row) != pair.second) continue;
    problem.rows.push_back(row);
    problem.targets.push_back(rows.label(row) == pair.second ? 1 : -1);
    problem.weights.push_back(rows.weight(row));
  }
  return problem;
}

std::optional<double> Problem::constant() const {
  std::optional<double> shared;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    if (weights[row] == 0) continue;
    if (shared && *shared != targets[row]) return std::nullopt;
    shared = targets[row];
  }
  return shared ? target_offset + *shared : 0;
}

Fold Fold::of(const Split& split, Index row_count) {
  Fold fold{std::vector<double>(row_count), std::vector<char>(row_count)};
  for (const Index row : split.training_rows(row_count)) ++fold.copies[row];
  for (const Index row : split.test) fold.is_tested[row] = 1;
  return fold;
}

Problem Fold::applied_to(Problem problem) const {
  for (std::size_t row = 0; row < problem.rows.size(); ++row) problem.weights[row] *= copies[problem.rows[row]];
  return problem;
}

}  // namespace foldwise::svm
