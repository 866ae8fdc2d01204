add_custom_target(foldwise_plugins)

# A bundled plugin is built as any other is, into the folder that the host searches first. Its hot loops rely on the
# vectorizer of -O3.
function(bundled_plugin name)
  foldwise_add_plugin(foldwise_${name} OUTPUT_NAME ${name} FOLDER ${FOLDWISE_HOME}/plugins ${ARGN})
  set_property(GLOBAL APPEND PROPERTY FOLDWISE_BUNDLED_PLUGINS ${name})
  add_dependencies(foldwise_plugins foldwise_${name})
  install(TARGETS foldwise_${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/foldwise/plugins)
  if(TARGET foldwise_${name}_v3)
    target_compile_options(foldwise_${name} PRIVATE $<$<CONFIG:Release>:-O3>)
    target_compile_options(foldwise_${name}_v3 PRIVATE $<$<CONFIG:Release>:-O3>)
    install(TARGETS foldwise_${name}_v3 DESTINATION ${CMAKE_INSTALL_LIBDIR}/foldwise/plugins/x86-64-v3)
  endif()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
