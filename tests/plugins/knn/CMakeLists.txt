foldwise_test(knn knn_test.cpp)
