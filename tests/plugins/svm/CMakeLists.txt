foldwise_test(svm svm_test.cpp sparse_test.cpp)
