#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::linear {

/// The scores of some rows. Those of output k start at `scores + k * stride`; a single output is the log-odds of 1.
struct ScoredRows {
  double* scores = nullptr;
  Index stride = 0;
  Index outputs = 1;
  Index count = 0;
  const double* labels = nullptr;
  const double* weights = nullptr;
};

/// Returns the weighted sum of the log losses, and replaces each score with that sum's derivative in it:
/// weight (probability - indicator).
double differentiate_log_loss(const ScoredRows& rows);

}  // namespace foldwise::linear
