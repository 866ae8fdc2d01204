foldwise_test(criteria criteria_test.cpp)
