find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)

bundled_plugin(criteria SOURCES plugin.cpp growth.cpp LIBRARIES Boost::headers fmt::fmt)
