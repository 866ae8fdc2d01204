foldwise_test(linear answers.cpp hard_data.cpp shortcuts.cpp)
