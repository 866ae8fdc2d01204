cmake_minimum_required(VERSION 3.25)
project(@NAME@ LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Foldwise 1 REQUIRED)
foldwise_add_plugin(plugin OUTPUT_NAME @NAME@ SOURCES plugin.cpp)
