foldwise_test(glm glm_test.cpp)
