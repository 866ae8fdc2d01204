add_library(foldwise_sdk INTERFACE)
add_library(Foldwise::sdk ALIAS foldwise_sdk)
set_target_properties(foldwise_sdk PROPERTIES EXPORT_NAME sdk)
target_compile_features(foldwise_sdk INTERFACE cxx_std_20)
target_include_directories(foldwise_sdk INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

include(cmake/FoldwisePlugin.cmake)
