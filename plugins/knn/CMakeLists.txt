include(../numerics/numerics.cmake)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

bundled_plugin(knn SOURCES plugin.cpp LIBRARIES foldwise_numerics Eigen3::Eigen fmt::fmt VECTORIZED)
