# Installation and the Debian package. Every path is relative, so an installed tree can be moved.
include(CMakePackageConfigHelpers)

set(home ${CMAKE_INSTALL_LIBDIR}/foldwise)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Foldwise)
set(sdk ${PROJECT_SOURCE_DIR}/sdk)

install(TARGETS foldwise foldwise_sdk EXPORT FoldwiseTargets)
install(TARGETS foldwise_cli)
install(TARGETS foldwise_worker DESTINATION ${home})
if(TARGET foldwise_mpi)
  install(TARGETS foldwise_mpi DESTINATION ${home} COMPONENT mpi)
endif()
install(DIRECTORY include/ ${sdk}/include/ TYPE INCLUDE)
install(DIRECTORY ${sdk}/template DESTINATION ${home})
install(FILES cli/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME foldwise)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/foldwise)

install(EXPORT FoldwiseTargets NAMESPACE Foldwise:: DESTINATION ${package_folder})
write_basic_package_version_file(FoldwiseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${sdk}/cmake/FoldwiseConfig.cmake ${sdk}/cmake/FoldwisePlugin.cmake ${sdk}/cmake/plugin.map
  ${CMAKE_CURRENT_BINARY_DIR}/FoldwiseConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(foldwise.pc.in foldwise.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/foldwise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  # Two packages, so that only those who want MPI have to install it.
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME foldwise)
  set(CPACK_PACKAGE_CONTACT "The Foldwise project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_MAIN_PACKAGE_NAME foldwise)
  set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS foldwise-mpi)
  set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "foldwise (= ${PROJECT_VERSION}), openmpi-bin")
  set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
  include(CPack)
endif()
