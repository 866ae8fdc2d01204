bundled_plugin(generators
  SOURCES classification.cpp plugin.cpp)
