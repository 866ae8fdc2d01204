foldwise_test(trees boost_test.cpp contract_test.cpp forest_test.cpp tree_test.cpp)
