// Puts a search component to work for a procedure.
#pragma once

#include "study/problem/scoring.hpp"
#include "study/tuning/procedure.hpp"

namespace foldwise {

/// Gives the procedure the search that the user named, or the one that suits its grid. A portfolio is raced only if
/// `may_race`. Throws InvalidInput if the search cannot serve that grid, or the rule that chooses.
void plan_search(const Study& study, Procedure& procedure, bool may_race);

/// What the procedure's search will make of one of its grids.
Forecast forecast_of(const Procedure& procedure, const Grid& grid, Index split_count);

/// The procedure's search of a grid, on the splits of `task`, which are those of `tests`. The job borrows all of them.
SearchJob search_job(const Study& study, const Procedure& procedure, const Grid& grid, const Task& task,
                     const TestSets& tests);

/// What that job will take.
Cost cost_of_search(const Problem& problem, const Procedure& procedure, const Grid& grid, Task task);

/// What it takes to run `task` with whichever setting of the grid is chosen.
Cost cost_of_choice(const Problem& problem, const Grid& grid, Task task);

}  // namespace foldwise
