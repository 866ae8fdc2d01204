// Puts a search component to work for a procedure.
#pragma once

#include "study/problem/scoring.hpp"
#include "study/tuning/procedure.hpp"

namespace foldwise {

/// Sets `procedure.search` to the search that the user named, or to the default for its grid. A portfolio is raced only
/// if `may_race`. Throws InvalidInput if the search cannot handle the grid, or conflicts with --select.
void plan_search(const Study& study, Procedure& procedure, bool may_race);

/// The numbers of candidates and of fits that the procedure's search is expected to try on `grid`.
Forecast forecast_of(const Procedure& procedure, const Grid& grid, Index split_count);

/// The job that searches `grid` on the splits of `task`, which must be those of `tests`. It borrows every argument.
SearchJob search_job(const Study& study, const Procedure& procedure, const Grid& grid, const Task& task,
                     const TestSets& tests);

/// The expected cost of that job.
Cost cost_of_search(const Problem& problem, const Procedure& procedure, const Grid& grid, Task task);

/// The expected cost of running `task` with one setting of the grid, before it is known which one is chosen.
Cost cost_of_choice(const Problem& problem, const Grid& grid, Task task);

}  // namespace foldwise
