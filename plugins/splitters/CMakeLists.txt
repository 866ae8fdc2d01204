find_package(fmt REQUIRED)

bundled_plugin(splitters
  SOURCES holdout.cpp kfold.cpp plugin.cpp timeline.cpp units.cpp
  LIBRARIES fmt::fmt)
