foldwise_test(splitters splitters_test.cpp blocks_test.cpp properties_test.cpp)
target_link_libraries(splitters_test PRIVATE rapidcheck)
