foldwise_test(searches race_test.cpp sampling_test.cpp tpe_test.cpp)
