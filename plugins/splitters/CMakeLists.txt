find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)

# Boost.Geometry 1.74 includes headers that Boost itself has deprecated.
add_compile_definitions(BOOST_ALLOW_DEPRECATED_HEADERS)

bundled_plugin(splitters
  SOURCES blocks.cpp holdout.cpp kfold.cpp plane.cpp plugin.cpp timeline.cpp units.cpp
  LIBRARIES Boost::headers fmt::fmt)
