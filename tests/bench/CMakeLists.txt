add_executable(tree_footprint tree_footprint.cpp)
target_link_libraries(tree_footprint PRIVATE test_support)

add_executable(one_row one_row.c)
target_link_libraries(one_row PRIVATE Foldwise::foldwise)
