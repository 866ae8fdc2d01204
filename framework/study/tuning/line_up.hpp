// Which models take part in a study.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// The user's models, or those of the default line-up that suit data with that many rows.
std::vector<std::string> line_up(const Study& study, Index rows);

/// Takes out, with a note, the procedures whose input is too wide for their model: a model of the default line-up
/// because it would be slow, and any model because its dense copy of sparse `rows` would not fit in memory. In the
/// default line-up, a model that has a form for sparse rows takes that form. Throws InvalidInput if no model is left.
void leave_out_too_wide(const Study& study, std::vector<Procedure>& procedures, Index rows);

}  // namespace foldwise
