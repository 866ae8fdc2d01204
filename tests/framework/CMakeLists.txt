foldwise_test(framework cells_test.cpp dialect_test.cpp formats_test.cpp preprocessing_test.cpp roles_test.cpp
  round_trip_test.cpp selection_test.cpp spec_test.cpp text_test.cpp)
target_link_libraries(framework_test PRIVATE foldwise_api rapidcheck)
