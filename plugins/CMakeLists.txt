add_custom_target(foldwise_plugins)

set(FOLDWISE_BORROW_PLUGINS "" CACHE PATH "The plugins folder of another build, to use in place of building them")
if(FOLDWISE_BORROW_PLUGINS)
  file(MAKE_DIRECTORY ${FOLDWISE_HOME})
  file(CREATE_LINK ${FOLDWISE_BORROW_PLUGINS} ${FOLDWISE_HOME}/plugins SYMBOLIC)
endif()

set(known_levels baseline x86-64-v3 x86-64-v4)
set(FOLDWISE_CPU_LEVELS "${known_levels}" CACHE STRING "The processors that the vectorized plugins are built for")
set(unknown_levels ${FOLDWISE_CPU_LEVELS})
list(REMOVE_ITEM unknown_levels ${known_levels})
if(FOLDWISE_CPU_LEVELS STREQUAL "" OR NOT unknown_levels STREQUAL "")
  message(FATAL_ERROR "FOLDWISE_CPU_LEVELS is \"${FOLDWISE_CPU_LEVELS}\". Set it to a list of some of \"${known_levels}\".")
endif()

# Compiles all the sources of a target as one unit, unless CMAKE_UNITY_BUILD is OFF. Armadillo, Eigen and Boost are then
# read and instantiated once for the target, and a function can be inlined into a caller in another file.
function(compile_as_one_unit target)
  if(CMAKE_UNITY_BUILD OR NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# bundled_plugin(<name> SOURCES <file>... [LIBRARIES <target>...] [VECTORIZED [AVX512]])
#
# Builds a plugin as foldwise_add_plugin does, into the folder that the host searches first, and installs it. A
# VECTORIZED plugin is built once for each of FOLDWISE_CPU_LEVELS, as <name>.so and <level>/<name>.so. Without AVX512,
# its build for x86-64-v3 also serves x86-64-v4. Any other plugin, and every plugin on another architecture, is built
# only as <name>.so. The target foldwise_<name> builds them.
function(bundled_plugin name)
  set_property(GLOBAL APPEND PROPERTY FOLDWISE_BUNDLED_PLUGINS ${name})
  if(FOLDWISE_BORROW_PLUGINS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 plugin "VECTORIZED;AVX512" "" "SOURCES;LIBRARIES")
  set(plugin_OUTPUT_NAME ${name})
  set(target foldwise_${name})
  set(folder ${FOLDWISE_HOME}/plugins)
  set(levels baseline)
  if(plugin_VECTORIZED AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(levels ${FOLDWISE_CPU_LEVELS})
  endif()
  if(NOT plugin_AVX512)
    list(TRANSFORM levels REPLACE x86-64-v4 x86-64-v3)
  endif()

  # A library of a level that is no longer listed would go stale and still be loaded, so it is removed.
  if("baseline" IN_LIST levels)
    _foldwise_add_module(${target} ${folder})
    finish_bundled_module(${target} plugins "${plugin_VECTORIZED}")
  else()
    add_custom_target(${target})
    file(REMOVE ${folder}/${name}${CMAKE_SHARED_MODULE_SUFFIX})
  endif()
  foreach(version v3 v4)
    set(level x86-64-${version})
    if(level IN_LIST levels)
      _foldwise_add_level_module(${target}_${version} ${folder} ${level})
      finish_bundled_module(${target}_${version} plugins/${level} ON)
      add_dependencies(${target} ${target}_${version})
    else()
      file(REMOVE ${folder}/${level}/${name}${CMAKE_SHARED_MODULE_SUFFIX})
    endif()
  endforeach()
  # GCC bug 105593: false alarms inside the AVX-512 intrinsics. The other levels still check the same code.
  if(TARGET ${target}_v4 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    target_compile_options(${target}_v4 PRIVATE -Wno-uninitialized -Wno-maybe-uninitialized)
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
