#include <foldwise/foldwise.h>

#include <sstream>

#include "framework/api/fixtures.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

SavedModel fitted(const Dataset& data, const StudyOptions& options) {
  const FitResult result = fit(registry(), data, options);
  if (!result.model) throw Failure(result.candidate.failure);
  return *result.model;
}

std::string predicted(const SavedModel& model, std::string_view file, const PredictOptions& options = {}) {
  std::string text;
  model.predict(Scratch().write(file), options, [&](std::string_view lines) { text += lines; });
  return text;
}

}  // namespace

TEST_CASE("every bundled model predicts after loading what it did before saving") {
  const Scratch scratch;
  for (const ComponentInfo& component : registry().components()) {
    for (const bool classes : {false, true}) {
      if (component.kind != "model" || !component.description.has(classes ? can::binary : can::regression)) continue;
      Made made(80, 3, classes);
      for (double& target : made.targets) target += classes ? 0 : 10;  // A glm takes no negative target.
      const SavedModel model = fitted(made.dataset(), {.models = {component.description.name}});
      model.save(scratch.path("m.fwm"));
      const Made fresh(20, 3, classes, 1, 2);
      const PredictionStore before = model.predict(fresh.arrays().features);
      const PredictionStore after =
          SavedModel::load(registry(), scratch.path("m.fwm")).predict(fresh.arrays().features);
      CHECK_MESSAGE((before.values == after.values && before.scores == after.scores &&
                     before.probabilities == after.probabilities),
                    component.description.name);
    }
  }
}

TEST_CASE("columns match by name, and every row gets a prediction") {
  const SavedModel model =
      fitted(dataset_of("u,c,y\n0,a,low\n1,a,low\n9,b,\"high, very\"\n7,b,\"high, very\"\n8,c,\"high, very\"\n"),
             {.models = {"knn:k=1"}, .scale = Scale::none});
  CHECK(predicted(model, "c,id,u\na,r1,0\nnew,r2,1\n,,\nb,r4,\n\n", {.keep = {"id"}}) ==
        "id,prediction\nr1,low\nr2,low\n,\"high, very\"\nr4,\"high, very\"\n");
  CHECK(predicted(model, "u,c\n0,a\n", {.probabilities = true}) == "prediction,\"p_high, very\",p_low\nlow,0,1\n");
  check_refusal([&] { predicted(model, "c,v\na,1\n"); }, {"lacks the column \"u\""});
}

TEST_CASE("rows in memory match by name, and text levels come as words") {
  const SavedModel model = fitted(dataset_of("u,c,y\n0,a,0.5\n1,a,1.5\n0,b,10.5\n1,b,11.5\n"), {.models = {"linear"}});
  const std::vector<double> cells{7, 2, 7, 3};
  const Matrix matrix{cells.data(), 2, 2};
  const PredictResult found = model.predict(matrix, {.names = {"spare", "u"}, .words = {{"c", {"b", "a"}}}});
  CHECK(found.values[0] == near(12.5, 1e-9));
  CHECK(found.values[1] == near(3.5, 1e-9));
  CHECK(found.warnings.empty());
  CHECK(model.predict(matrix, {.words = {{"c", {"z", ""}}}}).warnings.size() == 2);
  check_refusal([&] { std::ignore = model.predict(matrix); }, {"\"c\"", "words"});
  check_refusal([&] { std::ignore = model.predict(matrix, {{"v", "w"}, {{"c", {"a", "a"}}}}); }, {"lack", "\"u\""});
  check_refusal([&] { std::ignore = model.predict(matrix, {.words = {{"c", {"a"}}}}); }, {"2 rows"});
}

TEST_CASE("a gap or a unit that training never saw gets a warning") {
  const SavedModel model = fitted(dataset_of("u,c,y\n0,a,0.5\n1,a,1.5\n0,b,10.5\n1,b,11.5\n"), {.models = {"linear"}});
  const auto warnings = [&](std::string_view file) {
    return model.predict(Scratch().write(file), {}, [](std::string_view /*lines*/) {});
  };
  CHECK(warnings("u,c\n1,a\n").empty());
  CHECK(warnings("u,c\n1,\n").at(0).find("is missing in 1 row") != std::string::npos);
  CHECK(warnings("u,c\n1 kg,a\n").at(0).find("is in kg") != std::string::npos);
}

TEST_CASE("a feature called intercept does not hide the intercept") {
  const FitResult result = fit(registry(), dataset_of("intercept,y\n0,1\n2,7\n5,16\n"), {.models = {"linear"}});
  CHECK(lookup(result.coefficients, "intercept").value_or(0) == near(1, 1e-9));
  CHECK(lookup(result.coefficients, "intercept_").value_or(0) == near(3, 1e-9));
}

TEST_CASE("a fit gives standard errors and standardized coefficients") {
  // The slope is 1/4 and RSS is 3/2, with one degree of freedom. The squares of x about its mean sum to 8.
  const FitResult result = fit(registry(), dataset_of("x,y\n0,0.5\n2,2.5\n4,1.5\n"), {.models = {"linear"}});
  CHECK(lookup(result.standard_errors, "x").value_or(0) == near(std::sqrt(1.5 / 8), 1e-9));
  CHECK(lookup(result.standardized_coefficients, "x").value_or(0) == near(0.5, 1e-9));
}

TEST_CASE("a file without a header may come with or without its target") {
  const Scratch scratch;
  const SavedModel model =
      fitted(Dataset::read(scratch.write("0.5,a,9.5\n9.5,b,0.5\n"), {.target = "2"}), {.models = {"knn:k=1"}});
  CHECK(predicted(model, "9,1\n1,9\n") == "prediction\nb\na\n");
  CHECK(predicted(model, ",1\n1,9\n,1\n") == "prediction\nb\na\nb\n");
  CHECK(predicted(model, ",\n1,9\n,\n").size() == std::string("prediction\na\na\na\n").size());
  CHECK(predicted(model, "9,?,1\n1,?,9\n") == "prediction\nb\na\n");
}

TEST_CASE("the decision rule is saved with the model, and needs its file no more") {
  const Scratch scratch;
  const std::string loss = "cost:file=" + scratch.write(",0,1\n0,0,1\n1,9,0\n").string();
  fitted(Made(500, 1, true).dataset(), {.models = {"logistic:lambda=1"}, .loss = loss}).save(scratch.path("m.fwm"));
  std::filesystem::remove(scratch.path("table.csv"));
  const std::vector<double> inputs{-0.7, -2.5};  // P(1|x) is 0.24 and 0.006, and the rule cuts at 0.1.
  CHECK(SavedModel::load(registry(), scratch.path("m.fwm")).predict({inputs.data(), 2, 1}).values ==
        std::vector<double>{1, 0});

  const fw_arrays arrays{sizeof(fw_arrays), 2, 1, inputs.data()};
  char* json = nullptr;
  CHECK(fw_predict(scratch.path("m.fwm").c_str(), &arrays, nullptr, &json) == FW_OK);
  CHECK(std::string(json).find(R"("predictions":["1","0"])") != std::string::npos);
  fw_free(json);
}

TEST_CASE("a change to any byte of a model, or a newer format, is refused") {
  const Scratch scratch;
  fitted(Made(20, 1, false).dataset(), {.models = {"linear"}}).save(scratch.path("m.fwm"));
  const std::string bytes = content_of(scratch.path("m.fwm"));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ 2);
    check_refusal([&] { SavedModel::load(registry(), scratch.write(changed, "bad.fwm")); },
                  {"bad.fwm", at == 8 ? "newer" : ""});
    check_refusal([&] { SavedModel::load(registry(), scratch.write(bytes.substr(0, at), "cut.fwm")); }, {"cut.fwm"});
  }
}

TEST_CASE("one known name is one column, whatever its numbers hold") {
  const SavedModel model = fitted(dataset_of("x;y\n1,5;15\n2;20\n7;70\n"), {.models = {"knn:k=1"}});
  CHECK(predicted(model, "x\n1,5\n\"\"\n6,5\n\n") == "prediction\n15\n20\n70\n");
}
