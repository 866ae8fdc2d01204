find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)

bundled_plugin(criteria
  SOURCES bounds.cpp growth.cpp optimism.cpp plugin.cpp
  LIBRARIES Boost::headers fmt::fmt)
