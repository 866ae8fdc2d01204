# These see only the public headers and the shared library, as an application does.
add_executable(api_test compare_test.cpp embedding_test.cpp named_columns_test.cpp
  saved_test.cpp serial_test.cpp theory_test.cpp)
target_link_libraries(api_test PRIVATE Foldwise::foldwise test_main Eigen3::Eigen)
target_compile_definitions(api_test PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/docs/examples/")
add_test(NAME api COMMAND api_test)
