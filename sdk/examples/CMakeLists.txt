# A project of its own, built against an installed Foldwise:
#   cmake -S sdk/examples -B examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build examples
cmake_minimum_required(VERSION 3.25)
project(FoldwiseExamples LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(NOT TARGET Foldwise::sdk)
  find_package(Foldwise 1 REQUIRED)
endif()

foldwise_add_plugin(smoother SOURCES smoother.cpp)
foldwise_add_plugin(pinball SOURCES pinball.c)
foldwise_add_plugin(fairness SOURCES fairness.cpp)
foldwise_add_plugin(projection SOURCES projection.cpp)
foldwise_add_plugin(tree SOURCES tree/plugin.cpp)

# Built only where XGBoost is installed. On Debian it is in libxgboost-dev.
find_path(XGBOOST_INCLUDE_DIR xgboost/c_api.h)
find_library(XGBOOST_LIBRARY xgboost)
if(XGBOOST_INCLUDE_DIR AND XGBOOST_LIBRARY)
  foldwise_add_plugin(xgboost_example OUTPUT_NAME xgboost SOURCES xgboost/plugin.cpp LIBRARIES ${XGBOOST_LIBRARY})
  target_include_directories(xgboost_example SYSTEM PRIVATE ${XGBOOST_INCLUDE_DIR})
endif()

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE Foldwise::foldwise)
add_executable(handles handles.c)
target_link_libraries(handles PRIVATE Foldwise::foldwise)
