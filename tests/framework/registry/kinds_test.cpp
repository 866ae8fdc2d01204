#include "kinds.hpp"

#include <doctest/doctest.h>

#include <filesystem>

#include "validator/checks.hpp"

using namespace foldwise;

TEST_CASE("every kind of component has its template, and checks of its own") {
  for (const std::string& kind : kind_names()) {
    CHECK_MESSAGE(std::filesystem::exists(SOURCE_FOLDER "sdk/template/" + kind + ".cpp"), kind);
    CHECK_MESSAGE(checks_for(suite_of(kind)).size() > checks_for(suite_of("a kind of a later release")).size(), kind);
  }
}
