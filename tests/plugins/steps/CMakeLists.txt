foldwise_test(steps
  calendar_test.cpp columns_test.cpp leaks_test.cpp pca_test.cpp state_test.cpp target_encode_test.cpp text_test.cpp)
target_link_libraries(steps_test PRIVATE foldwise_pipeline rapidcheck)
