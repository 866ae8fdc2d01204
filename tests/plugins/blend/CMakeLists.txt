foldwise_test(blend blend_test.cpp)
