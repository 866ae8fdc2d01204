add_custom_target(foldwise_plugins)

set(FOLDWISE_BORROW_PLUGINS "" CACHE PATH "The plugins folder of another build, to use in place of building them")
if(FOLDWISE_BORROW_PLUGINS)
  file(MAKE_DIRECTORY ${FOLDWISE_HOME})
  file(CREATE_LINK ${FOLDWISE_BORROW_PLUGINS} ${FOLDWISE_HOME}/plugins SYMBOLIC)
endif()

set(FOLDWISE_CPU_LEVELS "baseline;x86-64-v3" CACHE STRING
  "The processors that the vectorized plugins are built for: baseline, x86-64-v3, or both as a list")
if(FOLDWISE_CPU_LEVELS STREQUAL "")
  message(FATAL_ERROR "FOLDWISE_CPU_LEVELS is empty. Set it to baseline, x86-64-v3 or \"baseline;x86-64-v3\".")
endif()
foreach(level IN LISTS FOLDWISE_CPU_LEVELS)
  if(NOT level MATCHES "^(baseline|x86-64-v3)$")
    message(FATAL_ERROR "FOLDWISE_CPU_LEVELS names the unknown level \"${level}\". "
      "Set it to baseline, x86-64-v3 or \"baseline;x86-64-v3\".")
  endif()
endforeach()

# Compiles all the sources of a target as one unit, unless CMAKE_UNITY_BUILD is OFF. Armadillo, Eigen and Boost are then
# read and instantiated once for the target, and a function can be inlined into a caller in another file.
function(compile_as_one_unit target)
  if(CMAKE_UNITY_BUILD OR NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# bundled_plugin(<name> SOURCES <file>... [LIBRARIES <target>...] [VECTORIZED])
#
# Builds a plugin as foldwise_add_plugin does, into the folder that the host searches first, and installs it. A
# VECTORIZED plugin is built once for each of FOLDWISE_CPU_LEVELS, as <name>.so and x86-64-v3/<name>.so. Any other
# plugin, and every plugin on another architecture, is built only as <name>.so. The target foldwise_<name> builds them.
function(bundled_plugin name)
  set_property(GLOBAL APPEND PROPERTY FOLDWISE_BUNDLED_PLUGINS ${name})
  if(FOLDWISE_BORROW_PLUGINS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 plugin "VECTORIZED" "" "SOURCES;LIBRARIES")
  set(plugin_OUTPUT_NAME ${name})
  set(target foldwise_${name})
  set(folder ${FOLDWISE_HOME}/plugins)
  set(levels baseline)
  if(plugin_VECTORIZED AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(levels ${FOLDWISE_CPU_LEVELS})
  endif()

  # A library of a level that is no longer listed would go stale and still be loaded, so it is removed.
  if("baseline" IN_LIST levels)
    _foldwise_add_module(${target} ${folder})
    finish_bundled_module(${target} plugins "${plugin_VECTORIZED}")
  else()
    add_custom_target(${target})
    file(REMOVE ${folder}/${name}${CMAKE_SHARED_MODULE_SUFFIX})
  endif()
  if("x86-64-v3" IN_LIST levels)
    _foldwise_add_v3_module(${target}_v3 ${folder})
    finish_bundled_module(${target}_v3 plugins/x86-64-v3 "${plugin_VECTORIZED}")
    add_dependencies(${target} ${target}_v3)
  else()
    file(REMOVE ${folder}/x86-64-v3/${name}${CMAKE_SHARED_MODULE_SUFFIX})
  endif()
  add_dependencies(foldwise_plugins ${target})
endfunction()

function(finish_bundled_module target destination vectorized)
  compile_as_one_unit(${target})
  if(vectorized)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3>) # The hot loops rely on its vectorizer.
  endif()
  install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/foldwise/${destination})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
