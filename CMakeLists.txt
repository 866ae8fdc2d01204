cmake_minimum_required(VERSION 3.25)
project(Foldwise VERSION 1.1.0 LANGUAGES C CXX
  DESCRIPTION "Chooses a model, and says how wrong it will be on new data")

option(FOLDWISE_BUILD_TESTS "Build the test suites" OFF)
option(FOLDWISE_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  find_program(FOLDWISE_CCACHE ccache)
  if(FOLDWISE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_C_COMPILER_LAUNCHER ${FOLDWISE_CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${FOLDWISE_CCACHE})
  endif()
endif()

# Most of the time of a compilation goes into headers, so the sources of a target are compiled as one unit.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${FOLDWISE_WARNINGS_AS_ERRORS})
# Options travel in designated initializers that name only what differs from the default.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC bug 105329: a false alarm inside std::string.
endif()

# The build tree has the layout of an installation: all that the library needs lies in foldwise/ beside it.
set(FOLDWISE_HOME ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}/foldwise)

add_subdirectory(sdk)
add_subdirectory(plugins)
add_subdirectory(framework)
add_subdirectory(sdk/python)

if(FOLDWISE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
