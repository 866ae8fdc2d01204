foldwise_test(svm svm_test.cpp sparse_test.cpp)
test_lower_cpu_levels(svm)
