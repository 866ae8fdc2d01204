bundled_plugin(comparisons
  SOURCES plugin.cpp sign.cpp student.cpp
  LIBRARIES foldwise_statistics)
