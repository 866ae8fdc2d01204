#include "support/components.hpp"
#include "support/scratch.hpp"

using namespace foldwise;
using namespace foldwise::testing;
using Texts = std::vector<std::string>;

namespace {

Texts settings_of(const std::string& spec) {
  const SearchSpace search = bundled().search("model", spec);
  const std::vector<Axis> axes = search.axes(nullptr, Call(services()));
  Texts texts;
  for (const Setting& setting : search.settings(axes)) texts.push_back(setting_text(setting, axes));
  return texts;
}

}  // namespace

TEST_CASE("lists and ranges expand") {
  CHECK(settings_of("knn:k=1..3,7") == Texts{"k=1", "k=2", "k=3", "k=7"});
  CHECK(settings_of("knn:k=1..9@3") == Texts{"k=1", "k=5", "k=9"});
  CHECK(settings_of("knn:k=1..2@5") == Texts{"k=1", "k=2"});
  CHECK(settings_of("ridge:lambda=0.001..10@5log") ==
        Texts{"lambda=0.001", "lambda=0.01", "lambda=0.1", "lambda=1", "lambda=10"});
}

TEST_CASE("the last parameter varies fastest, and an inactive one not at all") {
  CHECK(settings_of("svm:gamma=1,2:C=3,4") == Texts{"gamma=1 C=3", "gamma=1 C=4", "gamma=2 C=3", "gamma=2 C=4"});
  CHECK(settings_of("svm:C=1:kernel=linear,rbf:gamma=1,2") ==
        Texts{"C=1 kernel=linear", "C=1 kernel=rbf gamma=1", "C=1 kernel=rbf gamma=2"});
}

TEST_CASE("an axis knows its range and its scale") {
  const auto axis = [](const std::string& spec) {
    return bundled().search("model", spec).axes(nullptr, Call(services())).front();
  };
  const Axis spaced = axis("ridge:lambda=0.01..100@4log");
  CHECK((spaced.low == 0.01 && spaced.high == 100 && spaced.logarithmic));
  CHECK(axis("ridge:lambda=10,0.1,1").logarithmic);
  CHECK(!axis("knn:k=1..49@25").logarithmic);
  CHECK(!axis("ridge:lambda=0,1,10").logarithmic);
}

TEST_CASE("a backslash escapes a separator") { CHECK(parse_spec(R"(knn:label=a\:b,c)").label == "a:b,c"); }

TEST_CASE("a wrong spec names its fault") {
  check_refusal([] { settings_of("knm"); }, {"knm", "Did you mean knn"});
  check_refusal([] { settings_of("svm:cost=1"); }, {"cost", "gamma"});
  check_refusal([] { settings_of("knn:k=0"); }, {"knn", "at least 1", "not 0"});
  check_refusal([] { settings_of("knn:k=1.5"); }, {"whole"});
  check_refusal([] { settings_of("knn:k"); }, {"key=value"});
  check_refusal([] { settings_of("knn:k=1:k=2"); }, {"twice"});
  check_refusal([] { settings_of("knn:k=5..1"); }, {"backwards"});
  check_refusal([] { settings_of("ridge:lambda=0..1@3log"); }, {"above 0"});
  check_refusal([] { settings_of("knn:k=1..1e12"); }, {"100,000"});
  check_refusal([] { settings_of("svm:C=1..1000:gamma=1..1000"); }, {"100,000"});
  check_refusal([] { instance("splitter", "kfold:k=2,3"); }, {"one value"});
}
