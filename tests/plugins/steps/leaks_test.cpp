// Every bundled step, behind the host's own pipeline: nothing that is fitted depends on a test row.
#include <rapidcheck.h>

#include "fitting.hpp"
#include "pipeline/pipeline.hpp"

namespace foldwise::testing {
namespace {

/// From `low` up to, but without, `end`.
Index any_in(Index low, Index end) { return *rc::gen::resize(100, rc::gen::inRange(low, end)); }

double any_or_gap(Index low, Index end) {
  return any_in(0, 6) == 0 ? undefined : static_cast<double>(any_in(low, end));
}

const Names towns{"Bonn", "Jena", "Kiel", "Ulm", "Worms", "Zeitz"};

struct Record {
  Numbers numbers;
  double town;
  double date;
  std::string text;
  double target;
  double weight;
  Index group;
};

Record any_record(Index class_count) {
  std::string text;
  for (Index left = any_in(0, 6); left > 0; --left) text += towns[any_in(0, std::ssize(towns))] + ' ';
  return {.numbers = {any_or_gap(-50, 50), any_or_gap(0, 3), static_cast<double>(any_in(0, 1000))},
          .town = any_or_gap(0, std::ssize(towns)),
          .date = any_or_gap(1'600'000'000, 1'700'000'000),
          .text = text,
          .target = static_cast<double>(class_count > 0 ? any_in(0, class_count) : any_in(1, 100)),
          .weight = static_cast<double>(any_in(1, 5)),
          .group = any_in(0, 8)};
}

/// One step, and all about a study but its rows.
struct Study {
  const Component& step;
  Index class_count = step.has(can::classification) ? *rc::gen::element<Index>(0, 2, 3) : 0;
  bool weighted = any_in(0, 2) == 1;
  bool grouped = any_in(0, 2) == 1;
  Scale scale = *rc::gen::element(Scale::standard, Scale::none);

  [[nodiscard]] std::shared_ptr<Data> data(const std::vector<Record>& records) const {
    auto made = std::make_shared<Data>();
    std::vector<Feature>& features = made->schema.features;
    features = {{"a"}, {"b"}, {"c"}, {"town", true, towns}};
    if (step.has(can::on_dates)) features.push_back({.name = "date", .content = Content::date});
    if (step.has(can::on_text)) features.push_back({.name = "text", .content = Content::text});
    made->schema.target = "y";
    made->schema.classes = Names(towns.begin(), towns.begin() + class_count);

    Numbers cells;
    Names texts;
    for (const Record& record : records) {
      cells.insert(cells.end(), record.numbers.begin(), record.numbers.end());
      cells.push_back(record.town);
      if (step.has(can::on_dates)) cells.push_back(record.date);
      if (step.has(can::on_text)) cells.push_back(std::ssize(texts));
      texts.push_back(record.text);
      made->targets.push_back(record.target);
      if (weighted) made->weights.push_back(record.weight);
      if (grouped) made->groups.push_back(record.group);
    }
    for (std::size_t cell = 0; cell < cells.size(); ++cell)
      features[cell % features.size()].has_gaps |= std::isnan(cells[cell]);
    made->features = FeatureStore(cells, std::ssize(features)).with_texts(texts);
    made->own_rows = std::ssize(records);
    made->finish();
    return made;
  }

  /// The step's defaults, but with 2 for each whole number, so that `select` and `pca` have something to choose.
  [[nodiscard]] Setting setting(const StepUse& use) const {
    std::string spec = step.name();
    for (const Parameter& parameter : step.description().parameters) {
      if (parameter.type == ParameterType::integer) spec += ':' + parameter.name + "=2";
    }
    Setting whole = instance("step", spec).setting();
    for (Value& value : whole.values) value.name = qualified_name(use, value.name);
    return whole;
  }
};

void write_learned(const Preprocessing& learned, ByteWriter& bytes) {
  for (const Numbers& numbers : {learned.fills, learned.offsets, learned.scales}) bytes.write(numbers);
  for (const auto& one_hot : learned.one_hots) bytes.write(one_hot.columns);
  for (const auto& coding : learned.codings) bytes.write(coding.codes);
}

struct Fit {
  std::string state;               ///< All that would be saved: the step's, the model's, and the host's for both.
  std::vector<Numbers> test_rows;  ///< As the model sees them, each followed by its prediction.
};

Fit fit_behind_step(const Study& study, const std::vector<Record>& records, const Indices& training,
                    const Indices& test) {
  const auto data = study.data(records);
  const Call call(services(), 1);
  const StepUse use{&study.step, study.step.name(), {}};
  SteppedSplit split(*data, training, test, {.scale = study.scale, .for_new_rows = true});
  split.run({&use, 1}, study.setting(use), call, /*strict=*/true);
  const Pipeline pipeline(std::move(split));
  const FittedPipeline fitted =
      pipeline.fit(model(study.class_count == 0 ? "ridge:lambda=1" : "logistic:lambda=1"), {}, call);

  const PipelineState state = fitted.state();
  ByteWriter bytes;
  write_learned(state.steps.at(0).preprocessing, bytes);
  bytes.write(state.steps.at(0).bytes);
  write_learned(state.preprocessing, bytes);
  bytes.write(state.model);

  Fit fit{bytes.bytes()};
  const Matrix& encoded = pipeline.encoded_test();
  const Numbers predictions = fitted.predict_encoded(encoded, {}, call).values;
  for (Index row = 0; row < encoded.rows; ++row) {
    Numbers& cells = fit.test_rows.emplace_back(encoded.columns);
    encoded.copy_row(row, cells.data());
    cells.push_back(predictions[row]);
  }
  return fit;
}

TEST_CASE("changing a test row changes nothing that was fitted, for every bundled step") {
  REQUIRE(bundled_steps().size() >= 7);
  for (const Component* step : bundled_steps()) {
    Index seen_in_training = 0;
    CHECK(rc::check(step->name(), [&] {
      const Study study{*step};
      std::vector<Record> records;
      for (Index left = any_in(12, 30); left > 0; --left) records.push_back(any_record(study.class_count));
      // Every third row is a test row, and the training rows have every class.
      Indices training;
      Indices test;
      const Index first_test = any_in(0, 3);
      for (Index row = 0; row < std::ssize(records); ++row) (row % 3 == first_test ? test : training).push_back(row);
      for (Index label = 0; label < study.class_count; ++label) records[training[label]].target = label;

      const Index place = any_in(0, std::ssize(test));
      std::vector<Record> changed = records;
      changed[test[place]] = any_record(study.class_count);

      const Fit before = fit_behind_step(study, records, training, test);
      Fit after = fit_behind_step(study, changed, training, test);
      RC_ASSERT(after.state == before.state);
      after.test_rows[place] = before.test_rows[place];
      RC_ASSERT(after.test_rows == before.test_rows);

      training.push_back(test[place]);
      if (fit_behind_step(study, records, training, {}).state != fit_behind_step(study, changed, training, {}).state)
        ++seen_in_training;
    }));
    // The same change does show when the row is trained on, so the comparison above can fail.
    CHECK(seen_in_training > 0);
  }
}

}  // namespace
}  // namespace foldwise::testing
