find_package(Boost 1.74 REQUIRED)

bundled_plugin(estimators
  SOURCES bates.cpp bootstrap.cpp conservative_z.cpp next_period.cpp plugin.cpp pooled.cpp robust_t.cpp skewed.cpp
  LIBRARIES foldwise_statistics Boost::headers)
