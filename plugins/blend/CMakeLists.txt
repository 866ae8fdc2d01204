bundled_plugin(blend SOURCES plugin.cpp)
