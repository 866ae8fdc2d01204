# These see only the public headers and the shared library, as an application does.
find_package(nlohmann_json REQUIRED)
add_executable(api_test arrow_test.cpp c_studies_test.cpp c_table_test.cpp compare_test.cpp embedding_test.cpp
  guest_test.cpp intervals_test.cpp named_columns_test.cpp new_rows_test.cpp saved_test.cpp serial_test.cpp
  table_test.cpp theory_test.cpp)
target_link_libraries(api_test PRIVATE Foldwise::foldwise test_main Eigen3::Eigen nlohmann_json::nlohmann_json)
target_compile_definitions(api_test PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/docs/examples/"
  PINBALL="$<TARGET_FILE:pinball>")
add_dependencies(api_test pinball)
add_test(NAME api COMMAND api_test)
