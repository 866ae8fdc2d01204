include(../numerics/numerics.cmake)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

bundled_plugin(knn VECTORIZED AVX512
  SOURCES
    exhaustive_search.cpp filtered_search.cpp knn.cpp memory.cpp neighbourhoods.cpp plugin.cpp search.cpp shortlist.cpp
    tree_search.cpp
  LIBRARIES foldwise_numerics Eigen3::Eigen fmt::fmt)
