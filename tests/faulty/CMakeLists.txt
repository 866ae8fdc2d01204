# Plugins with deliberate faults, for the validator and the executors to meet.
foldwise_add_plugin(faulty SOURCES plugin.cpp)
foldwise_add_plugin(unruly SOURCES unruly.cpp)
foldwise_add_plugin(raw SOURCES raw.cpp)
foldwise_add_plugin(outside SOURCES outside.cpp)
foldwise_add_plugin(faulty_steps SOURCES steps.cpp)

foreach(fault NO_ENTRY NEWER_HOST SMALL_STRUCT TAKEN_NAME CRASHES_AT_LOAD MISSING_SYMBOL EXTRA_EXPORT)
  string(TOLOWER ${fault} name)
  add_library(${name} MODULE broken.c)
  target_link_libraries(${name} PRIVATE Foldwise::sdk)
  target_compile_definitions(${name} PRIVATE ${fault})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY broken)
endforeach()
