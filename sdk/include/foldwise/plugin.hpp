// All that a C++ plugin needs.
//
// A component is a class that derives from Model, Loss, Splitter, Criterion, Estimator, Comparison or Generator; for a
// step, a search or a blend, include step.hpp, search.hpp or blend.hpp. The class has `static Description describe()`,
// and a constructor from `const Setting&` if it has parameters. It reports trouble by throwing; see errors.hpp. Names
// in foldwise::bridge are the SDK's own and may change.
#pragma once

#include <foldwise/bridge/component.hpp>
#include <foldwise/random.hpp>

/// Write this once in a library, outside any namespace, with the classes that it offers.
#define FOLDWISE_PLUGIN(...) \
  extern "C" const fw_plugin* foldwise_plugin() { return ::foldwise::bridge::plugin_of<__VA_ARGS__>(); }
