// Which models take part in a study.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// The specs of the user's models, or of the default line-up.
std::vector<std::string> line_up(const Problem& problem);

/// Takes out, with a note, the procedures whose input is too large for their model: a model of the default line-up
/// because it would be slow, and any model because its dense copy of that many sparse `rows` would not fit in memory.
/// In the default line-up, a model that has a form for sparse rows takes that form. Throws InvalidInput if none is
/// left.
void leave_out_unsuited(const Study& study, std::vector<Procedure>& procedures, Index rows);

}  // namespace foldwise
