#include "system/threads.hpp"

#include <doctest/doctest.h>

#include <stdexcept>
#include <string>

using namespace foldwise;

TEST_CASE("a parallel loop throws the error of its lowest index") {
  for (int round = 0; round < 50; ++round) {
    const auto body = [](Index index) {
      if (index >= 7) throw std::runtime_error(std::to_string(index));
    };
    CHECK_THROWS_WITH(parallel_for(100, body), "7");
  }
}
