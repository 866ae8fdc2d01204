find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(test_support STATIC support/main.cpp support/components.cpp support/reference.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC foldwise_registry doctest::doctest)
target_compile_definitions(test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE PLUGIN_FOLDER="${FOLDWISE_HOME}/plugins" REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")

# The code under test is optimized in its own libraries; the tests themselves only need to compile quickly.
add_compile_options(-O0)

# foldwise_test(<name> <source>...): the doctest program <name>_test.
function(foldwise_test name)
  add_executable(${name}_test ${ARGN})
  target_link_libraries(${name}_test PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS plugins/*/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
