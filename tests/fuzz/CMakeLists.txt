# With FOLDWISE_FUZZ, which needs clang, each is a libFuzzer program; otherwise they are only compiled.
option(FOLDWISE_FUZZ "Link the fuzz targets with libFuzzer" OFF)

function(fuzz_target name source library)
  if(FOLDWISE_FUZZ)
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_compile_definitions(fuzz_${name} PRIVATE ${ARGN})
endfunction()

foreach(format csv arff libsvm)
  fuzz_target(${format} reader.cpp foldwise_data FORMAT="${format}")
endforeach()
fuzz_target(spec spec.cpp foldwise_registry)
fuzz_target(model model.cpp foldwise_saved)
# The loader of the trees is compiled in, so that every byte of an input reaches it.
fuzz_target(trees trees.cpp Foldwise::sdk)
foreach(source descent ensemble tree)
  target_sources(fuzz_trees PRIVATE ${PROJECT_SOURCE_DIR}/plugins/trees/${source}.cpp)
endforeach()
