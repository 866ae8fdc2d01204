find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
set(BLA_VENDOR OpenBLAS)
find_package(LAPACK REQUIRED)

# The heavy products go to OpenBLAS, which chooses its own kernels for the processor. So one build serves every level.
add_library(eigen_on_blas INTERFACE)
target_link_libraries(eigen_on_blas INTERFACE Eigen3::Eigen LAPACK::LAPACK)
target_compile_definitions(eigen_on_blas INTERFACE EIGEN_USE_BLAS)
target_compile_options(eigen_on_blas INTERFACE $<$<CONFIG:Release>:-O3>) # The passes between them need the vectorizer.

bundled_plugin(steps
  SOURCES
    calendar.cpp entries.cpp level_means.cpp log_target.cpp plugin.cpp robust.cpp select.cpp target_encode.cpp
    pca/centred_rows.cpp pca/eigenpairs.cpp pca/lanczos.cpp pca/pca.cpp
    text/corpus.cpp text/text.cpp text/vocabulary.cpp
  LIBRARIES eigen_on_blas fmt::fmt ICU::uc)
