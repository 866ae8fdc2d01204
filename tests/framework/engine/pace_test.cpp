#include "engine/pace.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

const Component& cheap() { return bundled().at("model", "ridge"); }
const Component& costly() { return bundled().at("model", "svm"); }

Progress progress_after(const Pace& pace, double elapsed) {
  Progress progress;
  pace.report(progress, elapsed);
  return progress;
}

}  // namespace

TEST_CASE("the time left counts the work of each model, and the workers that share it") {
  Pace pace({0, {{&cheap(), 10}, {&costly(), 90}}});
  pace.finish(cheap(), 10, 10);
  const Progress progress = progress_after(pace, 5);
  CHECK(progress.share_done == doctest::Approx(0.1));
  CHECK(progress.seconds_left == doctest::Approx(45));
}

TEST_CASE("a model that is slower than it said is expected to stay so, and the others are not") {
  Pace pace({0, {{&cheap(), 10}, {&costly(), 100}}});
  pace.finish(costly(), 50, 500);
  CHECK(progress_after(pace, 500).seconds_left == doctest::Approx(510).epsilon(0.05));
}

TEST_CASE("work from the journal is done, but says nothing of the pace") {
  Pace pace({0, {{&costly(), 100}}});
  pace.finish(costly(), 80, std::nullopt);
  CHECK(progress_after(pace, 0.1).share_done == doctest::Approx(0.8));
  CHECK(std::isnan(progress_after(pace, 0.1).seconds_left));
  pace.finish(costly(), 10, 10);
  CHECK(progress_after(pace, 10).seconds_left == doctest::Approx(10));
}

TEST_CASE("work beyond the plan adds to the time left") {
  Pace pace({0, {{&costly(), 10}}});
  pace.announce(costly(), 30);
  pace.finish(costly(), 10, 10);
  CHECK(progress_after(pace, 10).seconds_left == doctest::Approx(20));
}
