include(../numerics/numerics.cmake)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)

bundled_plugin(svm VECTORIZED AVX512
  SOURCES
    calibration.cpp expansions.cpp facts.cpp fitted_svm.cpp hyperplanes.cpp kernel.cpp kernel_cache.cpp
    kernel_choice.cpp measures.cpp nearest_mean.cpp one_against_one.cpp plugin.cpp problem.cpp shrinking.cpp sigmoid.cpp
    smo.cpp solver.cpp sparse_solver.cpp svm.cpp training.cpp
  LIBRARIES foldwise_numerics Eigen3::Eigen)
