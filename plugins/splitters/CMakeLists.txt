find_package(fmt REQUIRED)

bundled_plugin(splitters SOURCES plugin.cpp timeline.cpp units.cpp LIBRARIES fmt::fmt)
