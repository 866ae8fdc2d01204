foldwise_test(linear answers.cpp hard_data.cpp l1.cpp shortcuts.cpp sparse.cpp)
test_lower_cpu_levels(linear)
