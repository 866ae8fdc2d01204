bundled_plugin(generators SOURCES plugin.cpp)
