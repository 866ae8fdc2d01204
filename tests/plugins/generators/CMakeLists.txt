foldwise_test(generators generators_test.cpp)
