#include <doctest/doctest.h>

#include "framework/tables.hpp"
#include "study/studies.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// The name of the model that `column` selects, in a table of three columns whose only feature is "p".
std::string assessed_column(const std::string& header, const std::string& column) {
  const auto data =
      data_of(header + "\n1.5,2.5,3.5\n4.5,5.5,6.25\n7.5,8.25,9.75\n", {.target = "y", .features = {"p"}});
  const SharedCatalog borrowed(SharedCatalog(), &bundled());
  return run_assess(borrowed, *data, {.columns = {{column}}}).models.at(0).name;
}

}  // namespace

TEST_CASE("assess finds a column of predictions by its name or its number") {
  CHECK(assessed_column("y,x,p", "p") == "p");
  CHECK(assessed_column("y,x,p", "3") == "p");
}

TEST_CASE("assess does not read the name of an unused column as the number of another") {
  CHECK_THROWS_AS(assessed_column("y,2,p", "2"), InvalidInput);
  CHECK_THROWS_AS(assessed_column("3,y,p", "1"), InvalidInput);
  CHECK_THROWS_AS(assessed_column("3,y,p", "3"), InvalidInput);
}
