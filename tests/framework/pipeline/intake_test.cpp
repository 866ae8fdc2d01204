#include "framework/own_model.hpp"
#include "framework/tables.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/preview.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// The first five rows train. Their numbers are 1, 1, 5, 5 and a gap, whose median and mean are 3. Aachen is only
/// tested.
const std::string towns = "u,town,y\n1,Ulm,0.5\n1,Bonn,1.5\n,Ulm,2.5\n5,,3.5\n5,Ulm,4.5\n9,Aachen,5.5\n,,6.5\n";

/// "1,?,5": short numbers, and a question mark for NaN.
std::string cells_text(std::span<const double> cells) {
  std::string text;
  for (const double cell : cells) text += (text.empty() ? "" : ",") + (std::isnan(cell) ? "?" : short_text(cell));
  return text;
}

template <Capabilities Takes>
struct Given {
  Given(const std::string& file, const Indices& training, const Indices& test) : data(data_of(file, {.target = "y"})) {
    Catalog catalog;
    catalog.add(bridge::plugin_of<OwnModel<Takes>>());
    const Call call(services());
    const ModelHandle own(catalog.configure("model", "own", call));
    const Pipeline pipeline(*data, training, test, {.intake = intake_of(OwnModel<Takes>::describe())});
    std::ignore = pipeline.fit(own, {}, call);
    seen = OwnModel<Takes>::seen;
    const Matrix& tested = pipeline.encoded_test();
    rows = cells_text(seen.cells) + " | " + cells_text({tested.values, tested.values + tested.rows * tested.columns});
  }
  Given() : Given(towns, first_indices(5), {5, 6}) {}

  std::shared_ptr<const Data> data;
  typename OwnModel<Takes>::Seen seen;
  std::string rows;  ///< The training cells, and then the test cells.
};

constexpr Capabilities all_raw = can::gaps | can::categories | can::unscaled;

}  // namespace

TEST_CASE("a model that takes everything gets the file's numbers, and NaN for gaps and for new levels") {
  const Given<all_raw> given;
  CHECK(given.rows == "1,1,1,0,?,1,5,?,5,1 | 9,?,?,?");
  CHECK(given.seen.kinds == Indices{FW_COLUMN_NUMERIC, FW_COLUMN_CATEGORY});
  CHECK(given.seen.level_counts == Indices{0, 2});
}

TEST_CASE("without gaps, a missing category is the last level, and a new level is the most frequent one") {
  const Given<can::categories | can::unscaled> given;
  CHECK(given.rows == "1,1,1,0,3,1,5,2,5,1 | 9,1,3,2");
  CHECK(given.seen.level_counts == Indices{0, 3});
  CHECK(Given<can::categories | can::unscaled>(towns, {0, 1, 4}, {3}).rows == "1,1,1,0,5,1 | 5,1");
}

TEST_CASE("gaps that are kept have no part in the scaling") {
  CHECK(Given<can::gaps | can::categories>().rows == "-1,1,-1,0,?,1,1,?,1,1 | 3,?,?,?");
}

TEST_CASE("each capability works alone") {
  CHECK(Given<can::gaps>(towns, {0, 2, 3}, {6}).rows == "-1,1,?,1,1,0 | ?,0");
  CHECK(Given<can::unscaled>(towns, {0, 2, 3}, {6}).rows == "1,1,3,1,5,0 | 3,0");
  CHECK(Given<can::categories>(towns, {1, 4}, {5}).rows == "-1,0,1,1 | 3,0");
}

TEST_CASE("an unscaled column that is constant in training keeps its values") {
  CHECK(Given<all_raw>(towns, {0, 1}, {4}).rows == "1,1,1,0 | 5,1");
}

TEST_CASE("every column names its source") {
  CHECK(Given<0>().seen.sources == std::vector<std::string>{"u", "town", "town", "town"});
}

TEST_CASE("levels are not pooled, however many there are") {
  const std::string file = lines_of("shop,y", 3000, [](int row) { return "s" + std::to_string(row % 700) + ",0.5"; });
  CHECK(Given<can::categories>(file + "s0,1.5\n", first_indices(3000), {}).seen.level_counts == Indices{700});
}

TEST_CASE("scattered rows stay in the data's own memory, unless their codes differ from the data's") {
  const Given<all_raw | can::scattered_rows> every_level(towns, {5, 1, 0, 6}, {2});
  CHECK(every_level.rows == "9,0,1,1,1,2,?,? | ?,2");
  CHECK(every_level.seen.first_row == every_level.data->features.matrix().row(5).data());
  CHECK(Given<all_raw | can::scattered_rows>().rows == Given<all_raw>().rows);
  CHECK(Given<can::categories | can::unscaled | can::scattered_rows>(towns, {5, 1, 2}, {}).rows == "9,0,1,1,5,2 | ");
}

TEST_CASE("a default search is told the columns that its model will see") {
  const auto data = data_of(towns, {.target = "y"});
  const DataSummary summary = preview_of({*data, first_indices(5), {}, {.intake = {true, true, true}}}).summary;
  CHECK(summary.columns == 2);
  CHECK(summary.summed_variance == doctest::Approx(4 + (1 - 0.36 - 0.04 - 0.04)));
}
