find_package(doctest REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_package(rapidcheck REQUIRED)
set(FOLDWISE_PYTHON /usr/bin/python3 CACHE FILEPATH "The interpreter that tests the Python package: it has pandas and pytest")

# The code under test is optimized in its own libraries; the tests themselves only need to compile quickly.
add_compile_options(-O0)

add_library(test_main STATIC support/main.cpp support/reference.cpp)
target_include_directories(test_main PUBLIC .)
target_link_libraries(test_main PUBLIC doctest::doctest)
target_compile_definitions(test_main
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")

add_library(test_support STATIC support/components.cpp)
target_link_libraries(test_support PUBLIC test_main foldwise_registry)
target_compile_definitions(test_support PRIVATE PLUGIN_FOLDER="${FOLDWISE_HOME}/plugins")

# foldwise_test(<name> <source>...): the doctest program <name>_test, which may use the host's private parts.
function(foldwise_test name)
  add_executable(${name}_test ${ARGN})
  target_link_libraries(${name}_test PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1\ max_success=300)
endfunction()

# test_lower_cpu_levels(<name>): also runs <name>_test on the builds that this processor would pass over.
function(test_lower_cpu_levels name)
  set(levels ${FOLDWISE_CPU_LEVELS})
  list(SORT levels)
  list(POP_BACK levels)
  foreach(level IN LISTS levels)
    add_test(NAME ${name}_${level} COMMAND ${name}_test)
    set_tests_properties(${name}_${level} PROPERTIES
      ENVIRONMENT FOLDWISE_CPU=${level} SKIP_REGULAR_EXPRESSION "this processor lacks")
  endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt plugins/*/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
