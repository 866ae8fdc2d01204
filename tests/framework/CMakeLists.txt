# A folder here tests the folder of that name in framework/.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER sources EXCLUDE REGEX "/api/[^/]*$")
foldwise_test(framework ${sources})
target_link_libraries(framework_test PRIVATE foldwise_api rapidcheck)
target_compile_definitions(framework_test PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}/")

add_subdirectory(api)

add_test(NAME includes COMMAND ${Python3_EXECUTABLE} -B -m unittest test_includes WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME type_names COMMAND ${Python3_EXECUTABLE} -B -m unittest test_type_names WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
