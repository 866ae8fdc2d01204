find_package(Armadillo REQUIRED)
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

bundled_plugin(linear VECTORIZED
  SOURCES plugin.cpp core/row_kernels.cpp logistic/log_loss.cpp
  LIBRARIES linear_algebra)
