# Each test_*.py drives the built program as a user would.
file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "FOLDWISE_BUILD=${PROJECT_BINARY_DIR};FOLDWISE_PYTHON=${FOLDWISE_PYTHON}")
endforeach()
# `./dev package` runs these, and `./dev test` the rest. The longest starts first.
set_tests_properties(test_fetch_content test_packages test_pip_from_git test_transcripts test_wheel
  PROPERTIES LABELS packaging)
set_tests_properties(test_fetch_content PROPERTIES COST 1000)

# Built here as well as by the tests, so that warnings and the linter see them.
add_subdirectory(${PROJECT_SOURCE_DIR}/sdk/examples examples)
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/template/*.cpp)
add_library(templates OBJECT EXCLUDE_FROM_ALL ${templates})
target_link_libraries(templates PRIVATE Foldwise::sdk)
set_target_properties(templates PROPERTIES UNITY_BUILD OFF)
