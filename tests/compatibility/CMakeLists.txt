# What each release promised. Its folder is frozen: add a folder for a new release, and never edit an old one.
# end_to_end/test_compatibility.py runs what is built here.

# Built against the frozen headers alone, as a plugin of that day was.
add_library(every_kind_1_0 MODULE 1.0/every_kind.c)
target_include_directories(every_kind_1_0 PRIVATE 1.0/include)
add_library(steps_1_1 MODULE 1.1/steps.c)
target_include_directories(steps_1_1 PRIVATE 1.1/include)
add_library(search_1_1 MODULE 1.1/search.c)
target_include_directories(search_1_1 PRIVATE 1.1/include)
set_target_properties(every_kind_1_0 steps_1_1 search_1_1 PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
add_executable(handles_1_1 1.1/handles.c)
target_include_directories(handles_1_1 BEFORE PRIVATE 1.1/include)
target_link_libraries(handles_1_1 PRIVATE Foldwise::foldwise)

# Built against today's headers.
add_executable(program_1_0 1.0/program.cpp 1.0/layout.c)
target_link_libraries(program_1_0 PRIVATE Foldwise::foldwise)
add_executable(program_1_1 1.1/program.cpp 1.1/layout.c)
target_link_libraries(program_1_1 PRIVATE Foldwise::foldwise)
add_library(own_names OBJECT own_names.cpp)
target_link_libraries(own_names PRIVATE Foldwise::foldwise)
