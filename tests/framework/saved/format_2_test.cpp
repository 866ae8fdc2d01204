#include "saved/format_2.hpp"

#include "framework/own_model.hpp"
#include "framework/tables.hpp"
#include "saved/predictor.hpp"
#include "study/studies.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// With the bundled losses, and then the plugins that are given, each bundled or not.
SharedCatalog catalog_with(std::initializer_list<std::pair<const fw_plugin*, bool>> plugins) {
  auto catalog = std::make_shared<Catalog>();
  catalog->load(bundled().at("loss", "squared").library(), true);
  for (const auto& [plugin, is_bundled] : plugins) catalog->add(plugin, is_bundled);
  return catalog;
}

template <Capabilities Takes>
std::string bytes_of_own(bool is_bundled = false) {
  const auto data = data_of("u,town,y\n1,Ulm,0.5\n,Bonn,1.5\n3,Ulm,2.5\n", {.target = "y"});
  return run_fit(catalog_with({{bridge::plugin_of<OwnModel<Takes>>(), is_bundled}}), *data, {.models = {"own"}})
      .model->bytes();
}

double answer_of(const SharedCatalog& catalog, const std::string& bytes) {
  return Predictor(catalog, parse_model(bytes)).predict(FeatureStore({1, 0}, 2)).values[0];
}

std::string with_section(const std::string& bytes, std::string_view name, std::string_view content) {
  ByteWriter section;
  section.write(name);
  section.write(content);
  return sealed(bytes.substr(16) + section.bytes(), 2);
}

}  // namespace

TEST_CASE("format 2 is written only for a model that needs it") {
  CHECK(bytes_of_own<0>()[8] == 1);
  CHECK(bytes_of_own<can::unscaled | can::scattered_rows>()[8] == 1);
  for (const std::string& bytes : {bytes_of_own<can::gaps>(), bytes_of_own<can::categories>(), bytes_of_own<0>(true)}) {
    CHECK(bytes[8] == 2);
    CHECK((model_bytes(parse_model(bytes)) == bytes));
  }
}

TEST_CASE("the sections of format 2 are as the manual describes them") {
  ByteWriter input;
  input.write<std::uint8_t>(1);
  input.write<Index>(2);
  for (const Index number : {0, -1, 0, /* town */ 3, -1, 0, 1, -1, 2}) input.write(number);
  const std::string bytes =
      with_section(with_section(bytes_of_own<0>(), "origin", {"\1\0", 2}), "input", input.bytes());
  const ModelFile file = parse_model(bytes);
  CHECK((file.model_bundled_after_1_0 && !file.rule_bundled_after_1_0 && file.state.preprocessing.keeps_gaps));
  CHECK(file.state.preprocessing.codings[1].codes == Indices{-1, 0, 1});
  CHECK(file.state.preprocessing.codings[1].count == 2);
}

TEST_CASE("a section of a later release asks for that release, and a repeated or short one is damage") {
  const std::string bytes = bytes_of_own<can::gaps>();
  check_refusal([&] { parse_model(with_section(bytes, "later", "")); }, {"\"later\"", "newer Foldwise"});
  check_refusal([&] { parse_model(with_section(bytes, "scale", "")); }, {"damaged"});
  check_refusal([&] { parse_model(with_section(bytes, "origin", "\1")); }, {"damaged"});
  check_refusal([&] { parse_model(sealed(bytes.substr(16), 1)); }, {"damaged"});
  for (std::size_t size = 0; size < bytes.size(); ++size)
    CHECK_THROWS_AS(parse_model(bytes.substr(0, size)), InvalidInput);
}

TEST_CASE("codes that a model was never promised are damage") {
  const ModelFile sound = parse_model(bytes_of_own<can::categories>());
  const auto check_damage = [&](const auto& damage) {
    ModelFile file = sound;
    damage(file.state.preprocessing.codings);
    check_refusal([&] { parse_model(model_bytes(file)); }, {"damaged"});
  };
  check_damage([](auto& codings) { codings[1].codes[1] = 2; });
  check_damage([](auto& codings) { codings[1].other = -1; });
  check_damage([](auto& codings) { codings[1].count = 1'000'000; });
  check_damage([](auto& codings) { codings[1].codes.pop_back(); });
  check_damage([](auto& codings) { codings.pop_back(); });
}

TEST_CASE("a saved model is read by the component that wrote it, and never by its namesake") {
  const std::pair inside(bridge::plugin_of<OwnModel<0, 1>>(), true);
  const std::pair outside(bridge::plugin_of<OwnModel<0, 2>>(), false);
  CHECK(answer_of(catalog_with({inside, outside}), bytes_of_own<0>(true)) == 1);
  CHECK(answer_of(catalog_with({inside, outside}), bytes_of_own<0>(false)) == 2);
  check_refusal([&] { answer_of(catalog_with({inside}), bytes_of_own<0>(false)); }, {"outside plugin"});
  check_refusal([&] { answer_of(catalog_with({outside}), bytes_of_own<0>(true)); }, {"bundled model"});
}

TEST_CASE("a model that no longer takes what it was fitted to is refused, and one that takes more is not") {
  const SharedCatalog catalog = catalog_with({{bridge::plugin_of<OwnModel<can::gaps, 4>>(), false}});
  check_refusal([&] { answer_of(catalog, bytes_of_own<can::categories>()); }, {"takes categories"});
  CHECK(answer_of(catalog, bytes_of_own<0>()) == 4);
}

TEST_CASE("a model with steps is written back byte for byte, and steps that do not suit their features are damage") {
  const auto data = data_of(
      lines_of("u,v,town,y", 12,
               [](int row) { return fmt::format("{},{},{},{}.5", row * 5 % 7, row * 3 % 5, "pq"[row % 2], row); }),
      {.target = "y"});
  const SharedCatalog catalog(SharedCatalog(), &bundled());
  const std::string bytes =
      run_fit(catalog, *data, {.models = {"linear"}, .steps = {"log-target", "pca:components=1:on=u,v"}})
          .model->bytes();
  const ModelFile sound = parse_model(bytes);
  CHECK((bytes[8] == 2 && model_bytes(sound) == bytes));
  CHECK_NOTHROW(Predictor(catalog, sound).load());

  const auto check_damage = [&](const auto& damage) {
    ModelFile file = sound;
    damage(file.state);
    check_refusal([&] { Predictor(catalog, parse_model(model_bytes(file))).load(); }, {"damaged"});
  };
  check_damage([](PipelineState& state) { state.steps[1].given = {0, 3}; });
  check_damage([](PipelineState& state) { state.steps[1].given = {1, 0}; });
  check_damage([](PipelineState& state) { state.steps[1].given.clear(); });
  check_damage([](PipelineState& state) { state.steps[0].given = {0}; });
  check_damage([](PipelineState& state) { state.steps[1].made = 2; });
  check_damage([](PipelineState& state) { state.steps[1].preprocessing.fills.pop_back(); });
  check_damage([](PipelineState& state) { state.steps.pop_back(); });
}

TEST_CASE("text, dates and side columns come back as they were saved") {
  ModelFile file = parse_model(bytes_of_own<0>());
  file.schema.features[0].content = Content::text;
  file.schema.sides = {{"3", {.name = "region", .categorical = true, .levels = {"east", "west"}}},
                       {"until", {.name = "until", .content = Content::date, .date_form = {"mdy", "M|d|yy", 1930}}}};
  const Schema found = parse_model(model_bytes(file)).schema;
  CHECK((found.features[0].content == Content::text && found.features[1].content == Content::plain));
  REQUIRE(found.sides.size() == 2);
  CHECK((found.sides[0].key == "3" && found.sides[0].column.levels.back() == "west"));
  const Feature& until = found.sides[1].column;
  CHECK((until.content == Content::date && until.date_form.order == "mdy" && until.date_form.format == "M|d|yy" &&
         until.date_form.first_year == 1930));
}

TEST_CASE("a blend is saved with its members, whose weights must be positive and sum to 1") {
  const SharedCatalog catalog = catalog_with({{bridge::plugin_of<OwnModel<can::gaps>>(), false}});
  const std::string of_member = bytes_of_own<can::gaps>();
  const auto blend_bytes = [&](double first, double second) {
    ModelFile blend = parse_model(of_member);
    blend.members = {blend, blend};
    blend.state = {};
    std::tie(blend.members[0].weight, blend.members[1].weight) = std::pair(first, second);
    blend.members[1].label = "second";
    return model_bytes(blend);
  };
  const std::string bytes = blend_bytes(0.25, 0.75);
  CHECK(parse_model(bytes).members[1].label == "second");
  CHECK((model_bytes(parse_model(bytes)) == bytes));
  CHECK(answer_of(catalog, bytes) == answer_of(catalog, of_member));
  check_refusal([&] { parse_model(blend_bytes(0.5, 0.75)); }, {"damaged"});
  check_refusal([&] { parse_model(blend_bytes(-1, 2)); }, {"damaged"});

  ModelFile nested = parse_model(bytes);
  nested.members[0].members = parse_model(bytes).members;
  check_refusal([&] { parse_model(model_bytes(nested)); }, {"damaged"});
}

TEST_CASE("the section conformal is as the manual describes it, and one that does not add up is damage") {
  const auto with_scores = [](const std::vector<double>& scores, const std::vector<double>& knots) {
    ByteWriter section;
    section.write<Index>(9);
    section.write(8.5);
    for (const std::vector<double>& list : {scores, {0.5, 1}, knots, knots}) section.write(list);
    section.write(0.0);
    return with_section(bytes_of_own<0>(), "conformal", section.bytes());
  };
  const std::string bytes = with_scores({1, 3}, {2, 4});
  const Calibration kept = parse_model(bytes).record.calibration;
  CHECK((kept.rows == 9 && kept.effective_rows == 8.5 && kept.scores[1] == 3 && kept.knots[1] == 4));
  CHECK((model_bytes(parse_model(bytes)) == bytes));
  for (const std::string& damaged :
       {with_scores({}, {}), with_scores({3, 1}, {}), with_scores({1, undefined}, {}), with_scores({1, 3}, {2}),
        with_scores({1, 3}, {2, 2}), with_scores({1, 3}, {0, 2})})
    check_refusal([&] { parse_model(damaged); }, {"damaged"});
}

TEST_CASE("the ranges are kept only in a file that needs format 2 anyway, and there is one for each feature") {
  CHECK(parse_model(bytes_of_own<0>()).record.ranges.empty());
  ModelFile file = parse_model(bytes_of_own<can::gaps>());
  const FeatureRange range = file.record.ranges[0];
  CHECK((file.record.rows == 3 && range.low == 1 && range.high == 3 && range.mean == 2 && range.gap_share == 1.0 / 3));
  file.record.ranges.pop_back();
  check_refusal([&] { parse_model(model_bytes(file)); }, {"damaged"});
}
