// A preview is a task that fits only the steps, to find the shape and a summary of the input that the model will get.
// As a task, it isolates a third party's step just as a full fit does.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// A procedure and some of the data's rows, both borrowed.
struct Prospect {
  const Procedure* procedure;
  std::span<const Index> rows;
  Index smallest_training = 0;  ///< The size of the smallest training set that will be drawn from the rows.
};

/// For each prospect, one cell for each setting of its steps. A cell has a `preview` unless it failed. Prospects share
/// a task if they have the same rows and steps, and their models take the same kind of input.
std::vector<std::vector<FitCell>> run_previews(std::span<const Prospect> prospects, const TaskRunner& run);

/// The grid of a procedure with steps, with the model's default search sized by the `previews`. Behind a preview that
/// failed the search is left unsized, since the fits will fail whatever their settings are.
Grid grid_behind(const Problem& problem, const Prospect& prospect, std::span<const FitCell> previews);

/// One grid for each prospect. A default search may depend on the training rows, as the model sees them behind its
/// steps.
std::vector<Grid> grids_for(const Study& study, std::span<const Prospect> prospects, const TaskRunner& run);

/// A runner for use before the study's engine exists. It runs each round on a temporary engine, which keeps no journal
/// and shows no progress.
TaskRunner while_planning(const Problem& problem);

}  // namespace foldwise
