#include "fitting.hpp"

namespace foldwise::testing {
namespace {

/// Calls check(training) with rows that suit the step.
void with_suitable_rows(const Component& step, const std::function<void(const TrainingSet&)>& check) {
  if (step.has(can::on_text)) return check(TextSample({"a b c", "x y", "a b", "y", "c c", "x y"}, 2).training());
  if (step.has(can::on_dates)) return check(Sample{{1e9, 2e9, 1.1e9, undefined, 1.2e9, 3e8}, {1, 2, 3}}.training());
  if (step.has(can::on_target)) return check(Sample{{1, 2, 3}, {1, 2, 3}}.training());
  if (step.has(can::on_numbers)) return check(Sample{{1, 5, 2, 3, 7, 4, 0, 9}, {1, 2, 3, 5}}.training());
  check(CategorySample({{0, 1, 0, undefined, 1, 0, 1, 0}, {0, 0, 1, 2}, 3}, 2).training());
}

TEST_CASE("every step loads what it saved, and survives damage to it") {
  const std::vector<const Component*> steps = bundled_steps();
  REQUIRE(steps.size() >= 7);
  for (const Component* step : steps) {
    CAPTURE(step->name());
    with_suitable_rows(*step, [&](const TrainingSet& training) {
      const TrainedStep fitted(step->name(), training);
      ByteWriter state;
      fitted.transform->save(state);
      const std::string bytes = ByteReader(state.bytes()).read_text();
      const Call call(services());
      const auto load = [&](const std::string& given, Index extra_columns = 0) {
        return fitted.step.load({given, 1, training.features.columns + extra_columns, training.rows.class_count()},
                                call);
      };

      const auto loaded = load(bytes);
      CHECK(loaded->columns() == fitted.transform->columns());
      CHECK(agree(cells_of(loaded->apply(training.features, call)), fitted.cells(training.features), 0));

      CHECK_THROWS_AS(load(bytes, -1), InvalidInput);
      CHECK_THROWS_AS(load(bytes + '\0'), InvalidInput);
      for (std::size_t length = 0; length < bytes.size(); ++length)
        CHECK_THROWS_AS(load(bytes.substr(0, length)), InvalidInput);

      for (std::size_t place = 0; place < bytes.size(); ++place) {
        for (const char byte : {'\x00', '\x01', '\x7f', '\xff'}) {
          std::string damaged = bytes;
          damaged[place] = byte;
          try {
            static_cast<void>(load(damaged)->apply(training.features, call));
          } catch (const InvalidInput&) {  // The loader found the damage.
          } catch (const Failure& error) {
            CHECK_MESSAGE(std::string_view(error.what()).find("cannot hold") != std::string_view::npos, error.what());
          }
        }
      }
    });
  }
}

}  // namespace
}  // namespace foldwise::testing
