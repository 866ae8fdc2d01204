#include "options/messages.hpp"

#include <doctest/doctest.h>

#include <set>

using namespace foldwise;

TEST_CASE("each front end spells an option in its own way") {
  const std::string message = compose("Pass [tune-rows all], [model {}] or [no-shortcuts].", "svm");
  CHECK(spelled(message, Spelling::flags) == "Pass --tune-rows all, --model svm or --no-shortcuts.");
  CHECK(spelled(message, Spelling::keywords) == "Pass tune_rows=all, models=svm or shortcuts.");
}

TEST_CASE("a user's text is never taken for an option") {
  const std::string column = "[drop] --seed \uFDD0x\uFDD1 \uFDD0";
  CHECK(spelled(compose("Pass [drop] for {}", column), Spelling::keywords) == "Pass drop for " + column);
}

TEST_CASE("a name in a shell's quotes is given to Python without them") {
  CHECK(spelled(compose("[drop {}]", "'owner'\\''s age'"), Spelling::literals) == "drop=\"owner's age\"");
}

TEST_CASE("the flags in a component's message become options") {
  CHECK(spelled(with_mentions("Use --tune-rows, not --magic or ---."), Spelling::keywords) ==
        "Use tune_rows, not --magic or ---.");
}

TEST_CASE("no command or function takes two options of one name, and a command's options have their help") {
  for (Takers one = 1; one != 0; one <<= 1U) {
    std::set<std::string> keywords;
    for (const Option* option : options_of(one)) {
      CHECK_MESSAGE(keywords.insert(keyword_of(*option)).second, option->name);
      if ((one & taker::rows::commands) != 0)
        CHECK_MESSAGE(!(option->help.empty() || option->section.empty()), option->name);
    }
  }
}
