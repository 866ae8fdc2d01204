find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# foldwise_part(<folder> <libraries>...): the sources of one folder, which may use those libraries.
function(foldwise_part folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(foldwise_${folder} STATIC ${sources})
  target_include_directories(foldwise_${folder} PUBLIC . include)
  target_link_libraries(foldwise_${folder} PUBLIC Foldwise::sdk fmt::fmt ${ARGN})
endfunction()

foldwise_part(text)
foldwise_part(system TBB::tbb PkgConfig::xxhash)
foldwise_part(registry foldwise_system foldwise_text Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(foldwise_registry PRIVATE BOOST_DLL_USE_STD_FS)
