foldwise_test(svm svm_test.cpp)
