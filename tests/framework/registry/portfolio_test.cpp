#include "framework/own_model.hpp"
#include "study/tuning/procedure.hpp"
#include "support/components.hpp"
#include "support/scratch.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

struct WithPortfolio : OwnModel<0> {
  static inline std::vector<std::string> entries;

  static Description describe() {
    return {.name = "own",
            .capabilities = can::regression,
            .parameters = {{.name = "leaves", .default_value = "31"},
                           {.name = "rate", .default_value = "0.1", .default_search = "0.3,0.6"},
                           {.name = "trees", .default_value = "100"},
                           {.name = "cap"}}};
  }
  static std::vector<std::string> portfolio(const DataSummary& /*data*/) { return entries; }
  explicit WithPortfolio(const Setting& /*setting*/) {}
};

/// The dry run's text for the search, and then that of each setting.
std::string portfolio_text(const std::string& spec, std::vector<std::string> entries) {
  WithPortfolio::entries = std::move(entries);
  Catalog catalog;
  catalog.add(bridge::plugin_of<WithPortfolio>());
  const DataSummary data{sizeof(DataSummary), 100, 3};
  const SearchSpace space = catalog.search("model", spec);
  const Procedure procedure{"own", space, space.grid(&data, Call(services()))};
  std::string text = procedure.info(procedure.grid, 0).search;
  for (const Setting& setting : procedure.grid.settings) text += " | " + setting_text(setting, procedure.grid.axes);
  return text;
}

}  // namespace

TEST_CASE("a portfolio is the union of its entries, in order and without duplicates") {
  CHECK(portfolio_text("own", {"leaves=8:trees=50,25", "leaves=4:trees=10", "leaves=8:trees=25,75"}) ==
        "trees=10,25,50,75 in a portfolio of 3 | leaves=8 trees=50 | leaves=8 trees=25 | leaves=4 trees=10 | leaves=8 "
        "trees=75");
}

TEST_CASE("a parameter that an entry does not name has its default value, and is not searched") {
  CHECK(portfolio_text("own", {"rate=0.5", "cap=2", ""}) == "a portfolio of 3 | rate=0.5 | rate=0.1 cap=2 | rate=0.1");
}

TEST_CASE("what the user types replaces the values of every entry") {
  const std::vector<std::string> entries{"leaves=8:trees=25,50", "leaves=4:trees=25,50"};
  CHECK(portfolio_text("own:trees=7", entries) == "trees=7 in a portfolio of 2 | trees=7 leaves=8 | trees=7 leaves=4");
  CHECK(portfolio_text("own:leaves=2", entries) == "leaves=2 trees=25,50 | leaves=2 trees=25 | leaves=2 trees=50");
}

TEST_CASE("an empty portfolio leaves the declared search") {
  CHECK(portfolio_text("own", {}) == "rate=0.3,0.6 | rate=0.3 | rate=0.6");
}

TEST_CASE("a faulty entry is blamed on the model, and too many settings are refused") {
  for (const char* entry : {"leafs=4", "leaves", "leaves=many", "label=mine"})
    CHECK_THROWS_WITH_AS(portfolio_text("own", {entry}), doctest::Contains("faulty entry"), Failure);
  check_refusal([] { portfolio_text("own:trees=1..60000", {"leaves=1", "leaves=2"}); }, {"100,000"});
}

TEST_CASE("a plugin asks for host version 2 only if one of its models needs it") {
  CHECK(bridge::plugin_of<OwnModel<can::weights>>()->oldest_host == 1);
  CHECK(bridge::plugin_of<WithPortfolio>()->oldest_host == 2);
  CHECK(bridge::plugin_of<OwnModel<0>, OwnModel<can::gaps>>()->oldest_host == 2);
  CHECK(bridge::plugin_of<OwnModel<can::categories>>()->oldest_host == 2);
  CHECK(bridge::plugin_of<OwnModel<can::unscaled>>()->oldest_host == 2);
}
