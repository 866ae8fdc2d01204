foldwise_test(nn nn_test.cpp)
