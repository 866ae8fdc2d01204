bundled_plugin(generators
  SOURCES awkward.cpp classification.cpp plugin.cpp)
