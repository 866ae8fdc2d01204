#include <doctest/doctest.h>

#include "text/terminal.hpp"

using namespace foldwise;

TEST_CASE("control characters never reach the terminal") {
  CHECK(printable("a\x1B[2J\tb\xC2\x9B\n") == R"(a\x1b[2J\tb\x9b\n)");
}

TEST_CASE("width counts columns, not bytes") {
  CHECK(display_width("größe") == 5);
  CHECK(display_width("沼税") == 4);
  CHECK(shortened("größenwahn", 5) == "größ…");
  CHECK(abridged("größenwahnsinnsgröße", 9) == "grö…größe");
}
