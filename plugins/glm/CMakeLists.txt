find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

bundled_plugin(glm VECTORIZED
  SOURCES coefficient_errors.cpp curvature.cpp facts.cpp fitted_glm.cpp glm.cpp likelihood.cpp plugin.cpp solver.cpp
  LIBRARIES Eigen3::Eigen fmt::fmt)
