include(../numerics/numerics.cmake)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)

bundled_plugin(svm SOURCES plugin.cpp LIBRARIES foldwise_numerics Eigen3::Eigen VECTORIZED)
