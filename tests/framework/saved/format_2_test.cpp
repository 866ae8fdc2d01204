#include "saved/format_2.hpp"

#include "framework/own_model.hpp"
#include "framework/tables.hpp"
#include "saved/format_1.hpp"
#include "saved/input_watch.hpp"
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

/// Numbers in their own width, and texts and lists of numbers behind their length.
template <class... Values>
std::string bytes_of(const Values&... values) {
  ByteWriter out;
  (out.write(values), ...);
  return std::move(out).bytes();
}

constexpr std::uint8_t no = 0;
constexpr std::uint8_t yes = 1;

/// Reads a model of two features with one further section, and checks that the section is written back unchanged.
ModelFile read_section(std::string_view name, const std::string& content) {
  const std::string section = bytes_of(name, content);
  ModelFile file = format_2::read(bytes_of_own<0>().substr(16) + section);
  CHECK((format_2::further_sections(file) == section));
  return file;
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

TEST_CASE("the sections contents and sides have their members in the specified order") {
  const std::string dates = bytes_of(Index{1}, Index{0}, yes, "mdy", "M|d|yy", std::int32_t{1930});
  const Feature date = read_section("contents", dates).schema.features[0];
  CHECK((date.content == Content::date && date.date_form.order == "mdy" && date.date_form.format == "M|d|yy" &&
         date.date_form.first_year == 1930));

  const std::string column = bytes_of("until", no, /* levels */ Index{0}, /* unit */ "", no);
  const Side side = read_section("sides", bytes_of(Index{1}, "3") + column + dates).schema.sides.at(0);
  CHECK((side.key == "3" && side.column.name == "until" && side.column.content == Content::date));
}

TEST_CASE("the section steps has its members in the specified order") {
  using Reals = std::vector<double>;
  const std::string component = bytes_of("pca", Index{1}, "components", 3.0, "3", "");
  const std::string one_hots = bytes_of(Index{1}, Indices{-1, 0}, Index{-1}, Index{1});
  const std::string preprocessing =
      bytes_of(Reals{0.5}) + one_hots + bytes_of(Reals{1.5}, Reals{infinity}, yes, /* codings */ Index{0});
  const std::string content = bytes_of(Index{1}) + component + bytes_of(yes, Indices{1}, Index{3}) + preprocessing +
                              bytes_of(Index{7}, "state");
  const StepState step = read_section("steps", content).state.steps.at(0);
  CHECK((step.name == "pca" && step.setting.values.at(0).number == 3 && step.bundled_after_1_0));
  CHECK((step.given == Indices{1} && step.made == 3 && step.version == 7 && step.bytes == "state"));
  const Preprocessing& learned = step.preprocessing;
  CHECK((learned.fills == Reals{0.5} && learned.offsets == Reals{1.5} && learned.scales == Reals{infinity}));
  CHECK((learned.one_hots.at(0).width == 1 && learned.keeps_gaps));
}

TEST_CASE("the section members has its members in the specified order") {
  const std::string sections = format_1::write({.model = {"inner", {}}});
  const ModelFile member = read_section("members", bytes_of(Index{1}, "first", 0.25, sections)).members.at(0);
  CHECK((member.label == "first" && member.weight == 0.25 && member.model.first == "inner"));
  CHECK(member.schema.features.size() == 2);
}

TEST_CASE("the sections training and estimate have their members in the specified order") {
  const std::string ranges = bytes_of(Index{1}, 0.1, -2.0, 9.0, 3.0, 0.2, 0.3, 1.5, 0.4, Index{35});
  const TrainingRecord record = read_section("training", bytes_of("1.1.0", Index{40}) + ranges).record;
  const FeatureRange& range = record.ranges.at(0);
  CHECK((record.release == "1.1.0" && record.rows == 40));
  CHECK((range.gap_share == 0.1 && range.low == -2 && range.high == 9 && range.mean == 3 && range.low_tail == 0.2 &&
         range.high_tail == 0.3 && range.magnitude == 1.5 && range.magnitude_deviation == 0.4 && range.nonzero == 35));

  const ErrorEstimate estimate =
      read_section("estimate", bytes_of("squared", std::uint64_t{5}, 2.0, 1.0, 4.0, 0.9, "kfold")).record.estimate;
  CHECK((estimate.loss == "squared" && estimate.loss_capabilities == 5 && estimate.split == "kfold"));
  CHECK((estimate.error.value == 2 && estimate.error.interval.low == 1 && estimate.error.interval.high == 4 &&
         estimate.level == 0.9));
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

TEST_CASE("a note of a later release is skipped") {
  const std::string bytes = bytes_of_own<can::gaps>();
  const std::string noted = with_section(with_section(bytes, "note.card", "any bytes"), "note.", "");
  CHECK(model_bytes(parse_model(noted)) == bytes);
  const std::string of_format_1 = bytes_of_own<0>();
  CHECK(model_bytes(parse_model(with_section(of_format_1, "note.card", ""))) == of_format_1);
  check_refusal([&] { parse_model(with_section(noted, "notes", "")); }, {"\"notes\"", "newer Foldwise"});
  check_refusal([&] { parse_model(with_section(noted, "other", "")); }, {"\"other\"", "newer Foldwise"});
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

TEST_CASE("without ranges, a warning does not pass off the middle of the range as the mean") {
  // The values run from 0 to 10, but their mean is 3.25.
  const auto data = data_of("u,y\n0,0.5\n1,2.5\n2,1.5\n10,3.5\n", {.target = "y"});
  const SharedCatalog catalog(SharedCatalog(), &bundled());
  const ModelFile file =
      parse_model(run_fit(catalog, *data, {.models = {"linear"}, .scale = Scale::range}).model->bytes());
  const std::vector<Expectation> expectations = expectations_of(file);
  InputWatch watch(file, expectations);
  watch.add(FeatureStore(std::vector{9000.0}, 1));
  std::vector<std::string> warnings;
  watch.report(warnings);
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].find("(about 5, give or take 5)") != std::string::npos);
}
