bundled_plugin(comparisons
  SOURCES diebold_mariano.cpp plugin.cpp sign.cpp student.cpp
  LIBRARIES foldwise_statistics)
