find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)

# No plugin itself: the formulas that the estimators and the comparisons share.
add_library(foldwise_statistics STATIC
  clusters.cpp distributions.cpp plans.cpp quantity.cpp resampling.cpp spread.cpp test_set.cpp)
target_include_directories(foldwise_statistics INTERFACE ..)
target_link_libraries(foldwise_statistics PUBLIC Foldwise::sdk fmt::fmt PRIVATE Boost::headers)
set_target_properties(foldwise_statistics PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
compile_as_one_unit(foldwise_statistics)
