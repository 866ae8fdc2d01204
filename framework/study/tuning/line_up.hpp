// Which models take part in a study.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// The specs of the default line-up, without the blend. A name that an outside model has taken is left out, with a
/// note.
std::vector<std::string> default_models(const Study& study);

/// The specs of the user's models, or of the default line-up. A study that only lists settings passes false for
/// `with_blend`.
std::vector<std::string> line_up(const Study& study, bool with_blend = true);

bool names_blend(const Problem& problem, const std::string& spec);

/// Removes, with a note, each procedure whose input is too large for its model. Any model is removed if it needs a
/// dense copy of sparse rows, and that would not fit in memory. If the line-up is the default one, a model is also
/// removed if it would be slow on that many `rows`, after it has been given its defaults::sparse_form. Throws
/// InvalidInput if a lack of memory leaves no model.
void leave_out_unsuited(const Study& study, std::vector<Procedure>& procedures, Index rows, bool by_default);

}  // namespace foldwise
