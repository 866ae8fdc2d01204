# foldwise_add_plugin(<target> SOURCES <file>... [LIBRARIES <target>...] [OUTPUT_NAME <name>] [FOLDER <dir>] [VECTORIZED])
#
# Builds <name>.so, which exports the entry point and nothing else. Hidden visibility alone still leaks template
# instances, and a host that binds to a plugin's AVX2 copy of Eigen crashes; hence the version script.
#
# VECTORIZED also builds x86-64-v3/<name>.so, with AVX2 and FMA, which the host prefers on a processor that has them.
function(foldwise_add_plugin target)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "VECTORIZED" "OUTPUT_NAME;FOLDER" "SOURCES;LIBRARIES")
  if(NOT plugin_OUTPUT_NAME)
    set(plugin_OUTPUT_NAME ${target})
  endif()
  if(NOT plugin_FOLDER)
    set(plugin_FOLDER ${CMAKE_CURRENT_BINARY_DIR})
  endif()

  _foldwise_add_module(${target} ${plugin_FOLDER})
  if(plugin_VECTORIZED AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    _foldwise_add_level_module(${target}_v3 ${plugin_FOLDER} x86-64-v3)
    add_dependencies(${target} ${target}_v3)
  endif()
endfunction()

# The two functions below each add one library. They read plugin_OUTPUT_NAME, plugin_SOURCES and plugin_LIBRARIES from
# their caller, and are not for use outside Foldwise.
function(_foldwise_add_level_module target folder level)
  _foldwise_add_module(${target} ${folder}/${level})
  target_compile_options(${target} PRIVATE -march=${level})
endfunction()

function(_foldwise_add_module target folder)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
  add_library(${target} MODULE ${plugin_SOURCES})
  target_link_libraries(${target} PRIVATE Foldwise::sdk ${plugin_LIBRARIES})
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
  # A sanitizer's runtime lives in the host, so its symbols have to stay undefined.
  if(NOT "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fsanitize")
    target_link_options(${target} PRIVATE LINKER:-z,defs)
  endif()
  set_target_properties(${target} PROPERTIES
    PREFIX ""
    OUTPUT_NAME ${plugin_OUTPUT_NAME}
    LIBRARY_OUTPUT_DIRECTORY ${folder}
    LINK_DEPENDS ${exports}
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
endfunction()
