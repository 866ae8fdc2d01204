bundled_plugin(estimators SOURCES plugin.cpp bates.cpp bootstrap.cpp LIBRARIES foldwise_statistics)
