// The JSON that only the C API offers. The rest is in host/report.hpp.
#pragma once

#include <foldwise/host/compare.hpp>

namespace foldwise {

/// The keys that the JSON of `explain` has beyond those of `compare`. Throws InvalidInput if there is no explanation.
std::string explanation_json(const CompareResult& result);

}  // namespace foldwise
