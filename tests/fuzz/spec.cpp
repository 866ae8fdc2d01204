// Any text gives values within their declarations, or a refusal.
#include <cstdlib>

#include "registry/values.hpp"
#include "text/spec.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace foldwise;
  try {
    for (const Spec::Assignment& assignment : parse_spec({bytes, size}).assignments) {
      const Parameter parameter{.name = assignment.key,
                                .type = static_cast<ParameterType>(assignment.key.size() % 4),
                                .range = above(-5),
                                .choices = "a,b"};
      for (const Value& value : parse_values(parameter, assignment.values)) {
        if (value.number <= -5) std::abort();
      }
    }
  } catch (const InvalidInput&) {
    return 0;
  }
  return 0;
}
