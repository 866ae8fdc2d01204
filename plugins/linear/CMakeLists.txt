find_package(Armadillo REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(xsimd REQUIRED)
set(BLA_VENDOR OpenBLAS)
find_package(LAPACK REQUIRED)

# Armadillo's wrapper library would load ARPACK, SuperLU and more at every start; its headers need only LAPACK.
# Debian's xsimd target names a library, xtl, that it neither needs nor has.
add_library(linear_algebra INTERFACE)
target_include_directories(linear_algebra SYSTEM INTERFACE ${ARMADILLO_INCLUDE_DIRS} ${xsimd_INCLUDE_DIRS})
target_link_libraries(linear_algebra INTERFACE LAPACK::LAPACK)
target_compile_definitions(linear_algebra INTERFACE
  ARMA_DONT_USE_WRAPPER ARMA_DONT_USE_ARPACK ARMA_DONT_USE_SUPERLU ARMA_DONT_USE_OPENMP
  ARMA_DONT_PRINT_EXCEPTIONS ARMA_WARN_LEVEL=0)

bundled_plugin(linear VECTORIZED AVX512
  SOURCES
    baseline.cpp best_constant.cpp huber.cpp plugin.cpp
    bayes/average.cpp bayes/evidence.cpp bayes/linear.cpp bayes/predictive.cpp bayes/student_mixture.cpp
    core/affine.cpp core/algebra.cpp core/basis.cpp core/classes.cpp core/coefficients.cpp core/decision.cpp
    core/dense_copy.cpp core/design.cpp core/facts.cpp core/linear_model.cpp core/penalties.cpp core/row_kernels.cpp
    core/row_space.cpp core/scatter.cpp core/sparse_columns.cpp core/sparse_kernels.cpp core/squared_error.cpp
    core/coefficient_errors.cpp core/rounded_rows.cpp core/sparse_copy.cpp core/summed_loss.cpp core/triangle.cpp
    discriminant/class_moments.cpp discriminant/lda.cpp discriminant/qda.cpp
    elastic/columns.cpp elastic/proximal_newton.cpp elastic/quadratic.cpp elastic/solver.cpp elastic/working_set.cpp
    lasso/model.cpp lasso/products.cpp lasso/small_lasso.cpp lasso/solver.cpp
    least_squares/folds.cpp least_squares/model.cpp least_squares/solution.cpp
    logistic/elastic.cpp logistic/facts.cpp logistic/hessian.cpp logistic/likelihood.cpp logistic/log_loss.cpp
    logistic/model.cpp logistic/path.cpp logistic/penalty.cpp logistic/preconditioner.cpp logistic/sampling.cpp
    logistic/solver.cpp
    newton/solver.cpp newton/system.cpp
    ridge/folds.cpp ridge/model.cpp ridge/solver.cpp
  LIBRARIES linear_algebra Boost::headers)
