#include "system/process.hpp"

#include <doctest/doctest.h>

#include <csignal>

using namespace foldwise;

TEST_CASE("a child whose status is lost to an ignored SIGCHLD is not said to have succeeded") {
  const auto earlier = std::signal(SIGCHLD, SIG_IGN);
  Process child("/bin/sh", {"-c", "exit 3"});
  CHECK_FALSE(child.receive_within(60));
  const std::string fate = child.finish();
  std::signal(SIGCHLD, earlier);
  CHECK(fate.find("status 0") == std::string::npos);
  CHECK(fate.find("SIGCHLD") != std::string::npos);
}
