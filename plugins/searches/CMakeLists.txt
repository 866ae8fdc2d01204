bundled_plugin(searches SOURCES grid.cpp parzen.cpp plugin.cpp race.cpp random_search.cpp tpe.cpp untried_points.cpp)
