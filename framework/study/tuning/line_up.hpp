// Which models take part in a study.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// The specs of the default line-up, without the blend. A name that an outside model has taken is left out, with a
/// note.
std::vector<std::string> default_models(const Study& study);

/// The specs of the user's models, or of the default line-up. A study that only lists settings has no use for the
/// blend.
std::vector<std::string> line_up(const Study& study, bool with_blend = true);

bool names_blend(const Problem& problem, const std::string& spec);

/// Takes out, with a note, the procedures whose input is too large for their model: a model of the default line-up
/// because it would be slow, and any model because its dense copy of that many sparse `rows` would not fit in memory.
/// In the default line-up, a model that has a form for sparse rows takes that form. Throws InvalidInput if none is
/// left.
void leave_out_unsuited(const Study& study, std::vector<Procedure>& procedures, Index rows, bool by_default);

}  // namespace foldwise
