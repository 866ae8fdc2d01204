# python/ in the build tree is a folder for PYTHONPATH, with the layout of the wheel. It holds only links, so an edit
# needs no build. Adding or removing a source makes CMake run again, and the folder is then made anew.
set(folder ${PROJECT_BINARY_DIR}/python)
file(REMOVE_RECURSE ${folder})

function(link_into_python_folder original name)
  cmake_path(GET name PARENT_PATH parent)
  file(MAKE_DIRECTORY ${folder}/${parent})
  file(CREATE_LINK ${original} ${folder}/${name} SYMBOLIC)
endfunction()

file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} foldwise/*.py foldwise/py.typed)
foreach(name IN LISTS modules ITEMS _foldwise_command.py)
  link_into_python_folder(${CMAKE_CURRENT_SOURCE_DIR}/${name} ${name})
endforeach()
link_into_python_folder(${PROJECT_BINARY_DIR}/bin foldwise/native/bin)
link_into_python_folder(${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR} foldwise/native/lib)
