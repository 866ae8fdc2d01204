// Columns that specs name, and rows in memory for a model that needs more than numbers.
#include <foldwise/foldwise.h>

#include "framework/api/fixtures.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

using ColumnNames = std::vector<std::string>;

struct NamesColumns : RowLoss<NamesColumns> {
  static Description describe() {
    return {.name = "names-columns",
            .capabilities = can::regression,
            .parameters = {
                {.name = "by", .type = ParameterType::column, .default_value = "sex"},
                {.name = "mode", .type = ParameterType::choice, .choices = "plain,aged", .default_value = "plain"},
                {.name = "age", .type = ParameterType::column, .default_value = "age", .active_when = "mode=aged"}}};
  }
  explicit NamesColumns(const Setting& /*setting*/) {}
  [[nodiscard]] static double loss(double /*target*/, const Prediction& /*prediction*/) { return 0; }
};

/// Each row has x, years and a count of 2 a year where x is 0, and of 6 a year where it is 1.
const std::vector<double> exposed_rows{0, 1, 0, 2, 0, 4, 1, 1, 1, 3, 1, 2};
const std::vector<double> exposed_counts{2, 4, 8, 6, 18, 12};

}  // namespace

TEST_CASE("roles_for finds the columns that specs name, typed or by default") {
  Registry own;
  own.add<NamesColumns>();
  const Roles roles = own.roles_for({.models = {"glm:exposure=years,days", "glm:exposure=years", "unknown:a=b"},
                                     .metrics = {"names-columns"},
                                     .inner = "blocks:x=lon:y=7",
                                     .steps = {"text:on=title,a\\,b:for=glm", "calendar", "pca:on=x"}},
                                    {.target = "y"});
  CHECK(roles.sides == ColumnNames{"years", "days", "sex", "lon", "7"});
  CHECK(roles.text == ColumnNames{"title", "a,b"});
  CHECK((roles.dates.empty() && roles.all_dates && !roles.all_text && roles.target == "y"));
  CHECK(roles.named_by.at("lon") == "x= of the splitter blocks");
  CHECK(own.roles_for({.loss = "names-columns:mode=plain,aged"}, {}).sides == ColumnNames{"sex", "age"});
}

TEST_CASE("in memory, side columns come after the features or by name") {
  const Dataset data({.features = {exposed_rows.data(), 6, 2},
                      .targets = exposed_counts,
                      .names = {"x", "years"},
                      .sides = {"years"}});
  const SavedModel model = *fit(registry(), data, {.models = {"glm:family=poisson:lambda=0:exposure=years"}}).model;
  CHECK((model.features() == ColumnNames{"x"} && model.sides() == ColumnNames{"years"}));
  const std::vector<double> row{1, 10, undefined};
  CHECK(model.predict({row.data(), 1, 2}).values[0] == near(60, 1e-6));
  CHECK(model.predict({row.data(), 1, 2}, {.names = {"years", "x"}}).values[0] == near(2 * std::pow(3, 10), 1e-5));
  check_refusal([&] { (void)model.predict({row.data(), 1, 1}); }, {"1 feature and then years"});
  check_refusal([&] { (void)model.predict({row.data() + 1, 1, 2}); }, {"row 1", "gap", "years"});
}

TEST_CASE("fw_run takes the side columns out of its features") {
  const fw_arrays arrays{sizeof(fw_arrays), 6, 2, exposed_rows.data(), exposed_counts.data()};
  const auto answer = [&](const char* options) {
    char* json = nullptr;
    fw_run("fit", &arrays, options, nullptr, &json);
    std::string text = json;
    fw_free(json);
    return text;
  };
  // The coefficient of x1 is the logarithm of 3.
  CHECK(answer(R"({"models": ["glm:family=poisson:lambda=0:exposure=x2"]})").find("1.09861") != std::string::npos);
  CHECK(answer(R"({"models": ["glm:exposure=x3"]})").find("unknown column") != std::string::npos);
}

TEST_CASE("in memory, a date is seconds since 1970 and free text goes in words") {
  const Dataset data = dataset_of(
      "d,t,y\n2024-01-01 09:00,good,1\n2024-01-06 20:00,good,2\n2024-01-09 11:00,bad,7\n2024-02-04 23:00,bad,9\n",
      {.text = {"t"}, .dates = {"d"}});
  const SavedModel model = *fit(registry(), data, {.models = {"knn:k=1"}}).model;
  const double sixth_of_january = 1'704'571'200;  // date -u -d '2024-01-06 20:00' +%s
  const Matrix row{&sixth_of_january, 1, 1};
  CHECK(model.predict(row, {.names = {"d"}, .words = {{"t", {"good"}}}}).values[0] == 2);
  check_refusal([&] { (void)model.predict(row, {.names = {"d"}}); }, {"free text", "words"});
  const double milliseconds = 1000 * sixth_of_january;
  check_refusal(
      [&] {
        (void)model.predict({&milliseconds, 1, 1}, {.names = {"d"}, .words = {{"t", {"good"}}}});
      },
      {"seconds"});
}
