// Warnings that undermine the headline error, so that the verdict must not state it without them.
#pragma once

#include <foldwise/host/result.hpp>

namespace foldwise {

/// Whether a warning says that the features, or a model, give the target almost exactly.
bool suspects_leak(const StudyResult& result);

/// Whether a warning says that the rows have dates which the splits ignore.
bool mixes_dates(const StudyResult& result);

/// A sentence to follow the headline error if a leak is suspected, and otherwise nothing.
std::string leak_sentence(const StudyResult& result);

}  // namespace foldwise
