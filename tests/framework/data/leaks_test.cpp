#include <fmt/core.h>

#include <array>
#include <foldwise/random.hpp>

#include "data/giveaways.hpp"
#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// The warning for 200 rows of four features from 1 to 2, whose target is `formula` of them.
template <class Formula>
std::string giveaway_of(const Formula& formula) {
  Random random(3);
  const auto row = [&](int /*row*/) {
    const std::array x{1 + random.uniform(), 1 + random.uniform(), 1 + random.uniform(), 1 + random.uniform()};
    return fmt::format("{},{},{},{},{},{}", x[0], x[1], x[2], x[3], x[0] + x[2] + random.normal() / 5,
                       formula(x, random));
  };
  return spelled(giveaway_warning(*data_of(lines_of("a,b,c,d,proxy,y", 200, row), {.target = "y"})));
}

/// Of 120 rows, in which `cell` gives the column `name`. The column "part" has 4 values, in blocks of 30 rows.
template <class Cell>
Repeats repeats_of(const std::string& name, const Cell& cell, Roles roles = {}) {
  roles.target = "y";
  const auto row = [&](int at) {
    return fmt::format("{},{},{},{}", cell(at), at / 30, at * 37 % 101 / 7.0, at * 53 % 17);
  };
  return data_of(lines_of(name + ",part,x,y", 120, row), roles)->repeats;
}

}  // namespace

TEST_CASE("the features that a target is computed from are named, and no others") {
  const auto names = [](const std::string& warning, const char* words) {
    return warning.find(words) != std::string::npos;
  };
  CHECK(names(giveaway_of([](const auto& x, Random&) { return x[0] + x[2]; }), "sum of \"a\" and \"c\"."));
  CHECK(names(giveaway_of([](const auto& x, Random&) { return x[1] / (x[3] * x[3]); }), "powers of \"b\" and \"d\"."));
  CHECK(names(giveaway_of([](const auto& x, Random&) { return x[1] > 1.5 ? 1 : 0; }), "\"b\" alone predicts"));
  CHECK(giveaway_of([](const auto& x, Random& random) { return x[0] + x[1] + random.normal() / 20; }).empty());
}

TEST_CASE("a subject's id is found by its name or its codes, even if it is dropped") {
  const auto number = [](int row) { return row / 3; };
  for (const char* name : {"patient", "Subject No", "store_id", "userID"}) {
    const Repeats found = repeats_of(name, number, {.drop = {name}});
    CHECK(found.subject == name);
    CHECK(found.subject_count == 40);
  }
  CHECK(repeats_of("who", [](int row) { return fmt::format("P{:03}", row / 3); }).subject == "who");
}

TEST_CASE("a measurement, a unique id and a grouped table suggest no subject") {
  const auto number = [](int row) { return row / 3; };
  CHECK(repeats_of("patient_age", number).subject.empty());
  CHECK(repeats_of("patient", [](int row) { return row; }).subject.empty());
  CHECK(repeats_of("patient", number, {.group = "patient"}).subject.empty());
}

TEST_CASE("given folds that keep a column's values whole reveal subjects, whatever its name") {
  const Repeats kept = repeats_of("lot", [](int row) { return row / 3; }, {.fold = "part"});
  CHECK(kept.subject == "lot");
  CHECK(kept.folds_keep_subjects);
  const Repeats cut = repeats_of("patient", [](int row) { return row % 40; }, {.fold = "part"});
  CHECK(cut.subject == "patient");
  CHECK_FALSE(cut.folds_keep_subjects);
}
