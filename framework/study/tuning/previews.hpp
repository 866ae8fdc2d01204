// What the models will be given. Behind steps that is known only once those have been fitted, which tasks do, so that a
// stranger's step is as isolated here as in any fit.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// A procedure and some of the data's rows, both borrowed.
struct Prospect {
  const Procedure* procedure;
  std::span<const Index> rows;
  Index smallest_training = 0;  ///< Of the training sets that will be drawn from those rows.
};

/// For each prospect, a cell for each setting of its steps, which has a `preview` unless it failed. Prospects that
/// differ only in models that take the same input share their tasks.
std::vector<std::vector<FitCell>> run_previews(std::span<const Prospect> prospects, const TaskRunner& run);

/// The grid of a procedure whose model sees what `previews` show. If one of them failed, so will the fits, whatever
/// their settings are.
Grid grid_behind(const Problem& problem, const Prospect& prospect, std::span<const FitCell> previews);

/// One grid a prospect. A default search may depend on the rows that it runs on, as the model will see them.
std::vector<Grid> grids_for(const Study& study, std::span<const Prospect> prospects, const TaskRunner& run);

/// For a study that has no engine yet: runs each round on one of its own, which keeps no journal and shows no progress.
TaskRunner while_planning(const Problem& problem);

}  // namespace foldwise
