foldwise_test(knn knn_test.cpp)
test_lower_cpu_levels(knn)
