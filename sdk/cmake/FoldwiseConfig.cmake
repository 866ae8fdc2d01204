# find_package(Foldwise) gives Foldwise::sdk and foldwise_add_plugin to plugins, and Foldwise::foldwise to applications.
include(${CMAKE_CURRENT_LIST_DIR}/FoldwiseTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/FoldwisePlugin.cmake)
