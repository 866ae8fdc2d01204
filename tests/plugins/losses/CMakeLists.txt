foldwise_test(losses losses_test.cpp)
