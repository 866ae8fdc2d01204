find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_package(MPI COMPONENTS C)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(magic REQUIRED IMPORTED_TARGET libmagic)
pkg_check_modules(orcus REQUIRED IMPORTED_TARGET liborcus-0.17)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# foldwise_part(<folder> <library>...): the sources of one folder, and what they use. The order below is the direction
# of the includes.
function(foldwise_part folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(foldwise_${folder} STATIC ${sources})
  target_include_directories(foldwise_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} include)
  target_link_libraries(foldwise_${folder} PUBLIC Foldwise::sdk fmt::fmt ${ARGN})
  set(parts ${parts} foldwise_${folder} PARENT_SCOPE)
endfunction()

foldwise_part(text ICU::uc)
foldwise_part(options foldwise_text)
foldwise_part(system foldwise_options TBB::tbb PkgConfig::xxhash ${CMAKE_DL_LIBS})
foldwise_part(registry foldwise_system Boost::headers PkgConfig::elf ${CMAKE_DL_LIBS})
foldwise_part(read foldwise_registry ICU::i18n PkgConfig::magic ZLIB::ZLIB)
foldwise_part(data foldwise_read)
foldwise_part(pipeline foldwise_data foldwise_registry)
foldwise_part(engine foldwise_pipeline SQLite::SQLite3)
foldwise_part(validator foldwise_pipeline)
foldwise_part(saved foldwise_pipeline)
foldwise_part(study foldwise_engine foldwise_saved)
foldwise_part(report foldwise_system nlohmann_json::nlohmann_json)
foldwise_part(api foldwise_study foldwise_report foldwise_validator)

get_property(bundled GLOBAL PROPERTY FOLDWISE_BUNDLED_PLUGINS)
list(JOIN bundled "," bundled)
target_compile_definitions(foldwise_registry PRIVATE BOOST_DLL_USE_STD_FS FOLDWISE_BUNDLED_PLUGINS="${bundled}")
target_compile_definitions(foldwise_api PRIVATE FOLDWISE_VERSION="${PROJECT_VERSION}")
target_compile_definitions(foldwise_saved PRIVATE FOLDWISE_VERSION="${PROJECT_VERSION}")
# Their loops run over every byte of a file, or every cell of every split, and need the vectorizer.
target_compile_options(foldwise_text PRIVATE $<$<CONFIG:Release>:-O3>)
target_compile_options(foldwise_pipeline PRIVATE $<$<CONFIG:Release>:-O3>)

# The library. It links no plugin, but whoever builds it will want them beside it.
list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
add_library(foldwise SHARED ${objects})
add_library(Foldwise::foldwise ALIAS foldwise)
target_include_directories(foldwise INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(foldwise PUBLIC Foldwise::sdk PRIVATE foldwise_api)
target_link_options(foldwise PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(foldwise PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LIBRARY_OUTPUT_DIRECTORY ${FOLDWISE_HOME}/..)
add_dependencies(foldwise foldwise_plugins)

# Loaded only for a workbook, so that no other run pays for its libraries.
file(GLOB workbook_sources CONFIGURE_DEPENDS workbook/*.cpp)
add_library(foldwise_workbook MODULE ${workbook_sources})
target_link_libraries(foldwise_workbook PRIVATE foldwise_system PkgConfig::orcus PkgConfig::zip)
target_link_options(foldwise_workbook PRIVATE LINKER:--as-needed)
set_target_properties(foldwise_workbook PROPERTIES PREFIX "" OUTPUT_NAME workbook LIBRARY_OUTPUT_DIRECTORY ${FOLDWISE_HOME})
add_dependencies(foldwise foldwise_workbook)

add_executable(foldwise_worker worker/main.cpp)
target_link_libraries(foldwise_worker PRIVATE foldwise)
set_target_properties(foldwise_worker PROPERTIES
  OUTPUT_NAME foldwise-worker
  RUNTIME_OUTPUT_DIRECTORY ${FOLDWISE_HOME}
  INSTALL_RPATH $ORIGIN/..)

file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/template/*)
foreach(template IN LISTS templates)
  cmake_path(GET template FILENAME name)
  configure_file(${template} ${FOLDWISE_HOME}/template/${name} COPYONLY)
endforeach()

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp cli/commands/*.cpp)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
add_executable(foldwise_cli ${commands})
target_link_libraries(foldwise_cli PRIVATE foldwise foldwise_system Boost::program_options)
add_dependencies(foldwise_cli foldwise_worker)
set_target_properties(foldwise_cli PROPERTIES
  OUTPUT_NAME foldwise
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
  BUILD_RPATH_USE_ORIGIN ON
  INSTALL_RPATH $ORIGIN/${bin_to_lib})

# The program writes its own manual page, from the table of options.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET foldwise_cli POST_BUILD COMMAND foldwise_cli manual-page > foldwise.1 BYPRODUCTS foldwise.1)
endif()

if(MPI_C_FOUND)
  add_library(foldwise_mpi MODULE mpi/transport.cpp)
  target_include_directories(foldwise_mpi PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(foldwise_mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(foldwise_mpi PRIVATE Foldwise::sdk MPI::MPI_C)
  set_target_properties(foldwise_mpi PROPERTIES PREFIX "" OUTPUT_NAME mpi LIBRARY_OUTPUT_DIRECTORY ${FOLDWISE_HOME})
  add_dependencies(foldwise_cli foldwise_mpi)
endif()

include(install.cmake)
