foldwise_test(nn nn_test.cpp)
test_lower_cpu_levels(nn)
