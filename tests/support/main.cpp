#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int count, char** arguments) {
  // As the command does, and before any plugin is loaded.
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  return doctest::Context(count, arguments).run();
}
