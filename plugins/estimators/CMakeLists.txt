bundled_plugin(estimators
  SOURCES bates.cpp bootstrap.cpp conservative_z.cpp plugin.cpp
  LIBRARIES foldwise_statistics)
