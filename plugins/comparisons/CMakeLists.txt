bundled_plugin(comparisons SOURCES plugin.cpp LIBRARIES foldwise_statistics)
