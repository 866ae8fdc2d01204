# Each test_*.py runs under pytest, with the package of the build tree.
file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  string(REGEX REPLACE "^test_" "python_" name ${name})
  add_test(NAME ${name} COMMAND ${FOLDWISE_PYTHON} -m pytest -p no:cacheprovider ${suite})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;FOLDWISE_BUILD=${PROJECT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1")
endforeach()
# `./dev package` runs the manual's examples.
set_tests_properties(python_manual PROPERTIES LABELS packaging)
