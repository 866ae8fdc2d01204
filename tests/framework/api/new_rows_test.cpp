// A saved model on new rows: from tables and from C's matrices, and on several threads.
#include <condition_variable>
#include <future>

#include "framework/api/handles.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

SavedModel linear_model(const InputTable& table, const Roles& roles = {.target = "y"}) {
  return fit(registry(), read_dataset(table, roles), {.models = {"linear"}}).model.value();
}

Owned<fw_saved_model> c_copy_of(const SavedModel& model) {
  const std::string bytes = model.bytes();
  return owned(fw_model_free, fw_model_from_bytes, c_registry(), bytes.data(), std::ssize(bytes));
}

/// Predicts the first feature, once `party` threads are in its `predict` together.
struct Meeting : Model {
  struct Waiter : Fitted {
    void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
      std::unique_lock lock(mutex);
      if (std::exchange(is_busy, true)) throw Failure("two threads share one fitted model");
      ++arrived;
      arrival.notify_all();
      if (!arrival.wait_for(lock, std::chrono::seconds(30), [] { return arrived >= party; }))
        throw Failure("the others never came");
      for (Index row = 0; row < features.rows; ++row) out.values[row] = features(row, 0);
      is_busy = false;
    }
    void save(ByteWriter& /*state*/) const override {}

    bool is_busy = false;
  };

  static Description describe() { return {.name = "meeting", .capabilities = can::regression | can::unscaled}; }
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& /*training*/,
                                            const Context& /*context*/) const override {
    return std::make_unique<Waiter>();
  }
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& /*state*/, const Context& /*context*/) const override {
    return std::make_unique<Waiter>();
  }

  static inline std::mutex mutex;
  static inline std::condition_variable arrival;
  static inline int arrived = 0;
  static inline int party = 0;
};

}  // namespace

TEST_CASE("new rows match by name, as words or as categories in any order") {
  const SavedModel model = linear_model(Flats().table);
  const std::array<int, 2> codes{0, 1};
  Twins words;
  Twins categories;
  words.words("town", {"Chur", "Bern"});
  categories.table.add_categories("town", 2, codes.data(), {"Chur", "Bern"});
  for (Twins* rows : {&words, &categories}) {
    rows->table.add_unusable("photos", "lists");
    const std::vector<double> found = predict(model, rows->numbers("area", {10, 20}).table).values;
    CHECK(found.at(0) == near(320, 1e-9));
    CHECK(found.at(1) == near(140, 1e-9));
  }
  CHECK(predict(model, Flats(0).table).values.empty());
  CHECK(predict(model, Twins().numbers("area", {1}).words("town", {"Davos"}).table).warnings.at(0).find("Davos") !=
        std::string::npos);
}

TEST_CASE("new rows of another type are refused by the name of the column") {
  const SavedModel model = linear_model(Flats().table);
  const auto refusal = [&](const Twins& rows, std::initializer_list<std::string_view> words) {
    check_refusal([&] { predict(model, rows.table); }, words);
  };
  refusal(Twins().numbers("area", {1, 2}).numbers("town", {0, 1}), {"\"town\"", "not their codes"});
  refusal(Twins().words("area", {"big", "small"}).words("town", {"Bern", "Chur"}), {"\"area\"", "held numbers"});
  refusal(Twins().numbers("area", {1, 2}), {"lacks the column \"town\""});

  const std::array<double, 2> cells{0, 1};
  Twins rows;
  SUBCASE("categories for numbers") {
    rows.table.add_categories("area", 2, cells.data(), {"big", "small"});
    refusal(rows.words("town", {"Bern", "Chur"}), {"\"area\"", "held numbers"});
  }
  SUBCASE("dates for numbers") {
    rows.table.add_dates("area", 2, cells.data());
    refusal(rows.words("town", {"Bern", "Chur"}), {"\"area\"", "held numbers"});
  }
  SUBCASE("lists for numbers") {
    rows.table.add_unusable("area", "lists");
    refusal(rows.words("town", {"Bern", "Chur"}), {"\"area\"", "lists"});
  }
  SUBCASE("lists for words") {
    rows.table.add_unusable("town", "lists");
    refusal(rows.numbers("area", {1, 2}), {"\"town\"", "lists"});
  }
  SUBCASE("sparse codes for words") {
    const std::array<Index, 3> starts{0, 0, 1};
    const std::int32_t column = 0;
    rows.table.add_sparse({nullptr, 2, 1, {starts.data(), &starts[1], &column, &cells[1]}}, {"town"});
    refusal(rows.numbers("area", {1, 2}), {"\"town\"", "not their codes"});
  }
}

TEST_CASE("a model that learned codes as categories refuses their words") {
  const auto model_of_levels = [](std::array<int, 3> levels) {
    Twins coded;
    coded.numbers("town", column_of(30, [&](Index row) { return levels[row % 3]; }));
    coded.numbers("y", column_of(30, [](Index row) { return 10 * (row % 3); }));
    return linear_model(coded.table, {.target = "y", .categorical = {"town"}});
  };
  Twins words;
  words.words("town", {"Bern", "Chur"});
  for (const int first : {-1, 0, 1}) {
    check_refusal(
        [&] {
          predict(model_of_levels({first, first + 1, first + 2}), words.table);
        },
        {"\"town\"", "held codes"});
  }
  // These are new levels: numbers that are no codes, and a word among codes.
  CHECK(predict(model_of_levels({3011, 5000, 7000}), words.table).warnings.size() == 1);
  const PredictResult mixed = predict(model_of_levels({0, 1, 2}), Twins().words("town", {"2", "other"}).table);
  CHECK(mixed.values.at(0) == near(20, 1e-9));
  CHECK(mixed.warnings.size() == 1);
}

TEST_CASE("dates in memory suit a model whose file wrote them in another form") {
  Twins written;
  written.words("day", column_of(28, [](Index row) { return std::to_string(row + 1) + "/02/2024"; }));
  written.numbers("y", column_of(28, [](Index row) { return row * row % 11; }));
  const auto seconds = column_of(28, [](Index row) { return 1706745600 + 86400 * row; });
  InputTable dates;
  dates.add_dates("day", 28, seconds.data());
  for (const ReadOptions& options : {ReadOptions{}, ReadOptions{.date_format = "d/MM/yyyy"}}) {
    const Dataset data = read_dataset(written.file(), {.target = "y", .dates = {"day"}}, options);
    const SavedModel model = fit(registry(), data, {.models = {"ridge:lambda=1"}}).model.value();
    CHECK(predict(model, dates).values == predict(model, written.file()).values);
  }
}

TEST_CASE("fw_model_predict_matrix takes words beside numbers") {
  const auto model = c_copy_of(linear_model(Flats().table));
  const std::array<double, 4> numbers{10, 0, 20, 0};
  std::array<const char*, 4> words{nullptr, "Chur", nullptr, "Bern"};
  std::array<double, 2> values{};
  fw_matrix rows{.size = sizeof rows, .values = numbers.data(), .rows = 2, .columns = 2, .texts = words.data()};
  fw_predictions wanted{.size = sizeof wanted, .count = 2, .values = values.data()};
  const auto status = [&] { return fw_model_predict_matrix(model.get(), &rows, &wanted, nullptr); };
  const auto warnings = [&] { return owned(fw_free, fw_model_predict_matrix, model.get(), &rows, &wanted); };

  CHECK(warnings() == nullptr);
  CHECK(values[0] == near(320, 1e-9));
  CHECK(values[1] == near(140, 1e-9));
  SUBCASE("and warns of a new level") {
    words[3] = "Davos";
    CHECK(std::string(warnings().get()).find("Davos") != std::string::npos);
  }
  SUBCASE("but not codes for words") {
    rows.texts = nullptr;
    check_invalid(status(), "\"town\" has levels such as \"Aarau\"");
  }
  SUBCASE("nor words for numbers") {
    words[0] = "big";
    check_invalid(status(), "\"area\"");
  }
  SUBCASE("nor another width") {
    rows.columns = 1;
    words = {};
    check_invalid(status(), "1 column");
  }
  SUBCASE("nor too little room") {
    wanted.count = 1;
    check_invalid(status(), "room for 2 rows");
  }
  SUBCASE("nor no numbers") {
    rows.values = nullptr;
    check_invalid(status(), "values is NULL");
  }
  SUBCASE("nor a wish for what the model lacks") {
    wanted.probabilities = values.data();
    check_invalid(status(), "no probabilities");
  }
}

TEST_CASE("fw_model_predict_matrix gives the probabilities of the C++ API, from words alone") {
  Flats flats;
  flats.words("sold", column_of(60, [](Index row) { return row % 3 == 0 || row % 5 == 0 ? "yes" : "no"; }));
  const Dataset data = read_dataset(flats.table, {.target = "sold", .features = {"town"}});
  const SavedModel expected =
      fit(registry(), data, {.models = {"logistic:lambda=1"}, .metrics = {"log"}}).model.value();
  const auto model = c_copy_of(expected);
  CHECK(Json::parse(text_from(fw_model_json, model.get())) == Json::parse(R"({
    "model": "logistic", "members": [], "target": "sold", "features": ["town"], "side_columns": [],
    "classes": ["no", "yes"],
    "scores": true, "probabilities": true})"));

  const char* town = "Aarau";
  double label = undefined;
  std::vector<double> probabilities(2);
  const fw_matrix row{.size = sizeof row, .rows = 1, .columns = 1, .texts = &town};
  fw_predictions wanted{.size = sizeof wanted, .count = 1, .values = &label};
  require_ok(fw_model_predict_matrix(model.get(), &row, &wanted, nullptr));
  CHECK(label == 1);
  wanted.probabilities = probabilities.data();
  check_invalid(fw_model_predict_matrix(model.get(), &row, &wanted, nullptr), "2 classes");
  wanted.class_count = 2;
  require_ok(fw_model_predict_matrix(model.get(), &row, &wanted, nullptr));
  CHECK(probabilities == predict(expected, Twins().words("town", {town}).table).probabilities);
}

TEST_CASE("fw_predict gives what a handle does, and errors as JSON") {
  const Scratch scratch;
  const std::string file = scratch.path("flats.fwm");
  require_ok(fw_model_save(c_copy_of(linear_model(Flats().table)).get(), file.c_str()));
  const double area = 10;
  const fw_arrays row{sizeof row, 1, 1, &area};
  const Json found =
      Json::parse(text_from(fw_predict, file.c_str(), &row, R"({"names": ["area"], "words": {"town": ["Chur"]}})"));
  CHECK(found["predictions"][0].get<double>() == near(320, 1e-9));

  char* text = nullptr;
  CHECK(fw_predict(file.c_str(), &row, nullptr, &text) == FW_INVALID);
  CHECK(Json::parse(Owned<char>(text, fw_free).get()) ==
        Json{{"format", 1}, {"error", "there are 2 features, but the matrix has 1 column."}});
}

TEST_CASE("several threads are inside one saved model at once") {
  Registry own;
  own.add<Meeting>();
  const SavedModel model = fit(own, Made(20, 1, false).dataset(), {.models = {"meeting"}}).model.value();
  Meeting::arrived = 0;
  Meeting::party = 4;
  std::vector<std::future<double>> answers;
  for (int thread = 0; thread < Meeting::party; ++thread) {
    answers.push_back(std::async(std::launch::async, [&, cell = static_cast<double>(thread)] {
      return model.predict({&cell, 1, 1}).values.at(0);
    }));
  }
  for (int thread = 0; thread < Meeting::party; ++thread) CHECK(answers[thread].get() == thread);
}

TEST_CASE("more threads than a model has copies give the answers of one") {
  const Made made(300, 4, true);
  for (const char* spec : {"logistic:lambda=1", "knn:k=3", "svm:C=1:gamma=0.3", "forest:trees=20"}) {
    const SavedModel model = fit(registry(), made.dataset(), {.models = {spec}}).model.value();
    const auto answer = [&] {
      const PredictResult found = model.predict(made.arrays().features);
      return std::pair(found.values, found.scores);
    };
    const auto expected = answer();
    std::vector<std::future<bool>> agreements;
    while (agreements.size() < 8 + 2 * std::thread::hardware_concurrency())
      agreements.push_back(
          std::async(std::launch::async, [&] { return answer() == expected && answer() == expected; }));
    for (std::future<bool>& agreement : agreements) CHECK(agreement.get());
  }
}
