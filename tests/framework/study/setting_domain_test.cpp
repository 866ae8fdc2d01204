#include "study/tuning/setting_domain.hpp"

#include <doctest/doctest.h>

#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

Procedure procedure_of(std::string_view spec, const DataSummary* data = nullptr) {
  Procedure procedure{"it", bundled().search("model", spec)};
  procedure.grid = procedure.space.grid(data, Call(services()));
  return procedure;
}

}  // namespace

TEST_CASE("each listed point stands for the setting that it was made from") {
  const DataSummary data{
      .size = sizeof(DataSummary), .rows = 500, .columns = 5, .summed_variance = 5, .mean_weight = 1};
  for (const char* spec : {"svm:kernel=linear,rbf,polynomial:C=10,1:gamma=2,1:degree=2,3", "boost", "knn:k=3,1,3"}) {
    const Procedure procedure = procedure_of(spec, &data);
    const SettingDomain domain(procedure, procedure.grid, 5);
    REQUIRE(domain.domain().listed.size() == procedure.grid.settings.size());
    for (std::size_t index = 0; index < procedure.grid.settings.size(); ++index)
      CHECK(setting_key(domain.setting_at(domain.domain().listed[index])) ==
            setting_key(procedure.grid.settings[index]));
  }
}

TEST_CASE("ranges, lists and choices become dimensions, and a conditional one knows its parent") {
  const Procedure procedure = procedure_of("svm:gamma=0.01..10@log:C=10,1:kernel=linear,rbf");
  const SettingDomain settings(procedure, procedure.grid, 5);
  const Domain& domain = settings.domain();
  REQUIRE(domain.dimensions.size() == 3);
  CHECK(domain.listed.empty());
  CHECK(domain.dimensions[0].kind == Dimension::Kind::choice);
  CHECK(domain.dimensions[1].numbers == std::vector<double>{1, 10});
  const Dimension& gamma = domain.dimensions[2];
  CHECK((gamma.low == 0.01 && gamma.high == 10 && gamma.logarithmic && !gamma.integer));
  CHECK((gamma.parent == 0 && gamma.parent_positions == Indices{1}));

  CHECK(settings.setting_at({1, 0, 0.5}).real("gamma") == 0.5);
  CHECK(settings.setting_at({1, 0, 0.5}).real("C") == 1);
  CHECK(!settings.setting_at({0, 1, 0.5}).has("gamma"));
}

TEST_CASE("a range that has no effect is no dimension, so the other values are still listed") {
  const Procedure procedure = procedure_of("svm:kernel=linear:gamma=0.01..10@log:C=1,10");
  const SettingDomain settings(procedure, procedure.grid, 5);
  CHECK(settings.domain().listed == std::vector<Point>{{0}, {1}});
}
