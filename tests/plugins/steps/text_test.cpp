#include "fitting.hpp"

namespace foldwise::testing {
namespace {

Names terms_of(std::string_view spec, const std::vector<const char*>& texts) {
  Names terms = TrainedStep(spec, TextSample(texts).training()).names();
  for (std::string& term : terms) term.erase(0, std::string_view("x1:").size());
  return terms;
}

Names words_of(const char* text) { return terms_of("text:documents=1:pairs=no", {text}); }

TEST_CASE("text gives scikit-learn's TF-IDF") {
  const TextSample all({"The cat sat on the mat.", "The dog sat; the dog ran, the dog sat!", "A cat, a dog", "",
                        "on the mat 42", "42", "THE CAT and the dog sat on the mat", "zebra"});
  const TextSample training({all.texts.begin(), all.texts.begin() + 6});
  for (const auto& [spec, key] : {std::pair("text", "tf_idf"),
                                  {"text:documents=1:pairs=no", "tf_idf_every_word"},
                                  {"text:documents=1", "tf_idf_every_pair"}}) {
    const TrainedStep text(spec, training.training());
    CHECK(agree(text.cells(all.matrix()), reference("steps", key)));
    CHECK(text.training_cells == text.cells(training.matrix()));
    CHECK(text.rows(all.matrix()).view().is_sparse());
    CHECK(text.transform->columns().front().scaled);
  }
}

TEST_CASE("text finds words in any script, however they are spelled") {
  CHECK(words_of("Don't pay $3.50, DON'T!") == Names{"3.50", "don't", "pay"});
  CHECK(words_of("Straße STRASSE café cafe\u0301 ｃａｆé") == Names{"café", "strasse"});
  CHECK(words_of("Привет, ПРИВЕТ мир") == Names{"мир", "привет"});
  CHECK(words_of("我们喜欢音乐") == Names{"喜欢", "我们", "音乐"});
  CHECK(words_of("ฉันกินข้าว") == Names{"กิน", "ข้าว", "ฉัน"});
}

TEST_CASE("text keeps the terms that are in the most texts, and of those the first in the alphabet") {
  const std::vector texts{"z y z z z z", "z y b", "z y b a", "a c"};
  CHECK(terms_of("text", texts) == Names{"a", "b", "y", "y b", "z", "z y"});
  CHECK(terms_of("text:terms=4", texts) == Names{"a", "y", "z", "z y"});
  CHECK(terms_of("text:documents=3", texts) == Names{"y", "z", "z y"});
  // The pair outlasts its second word.
  const TrainedStep pair("text:terms=2", TextSample({"a b", "a b"}).training());
  CHECK(pair.names() == Names{"x1:a", "x1:a b"});
  CHECK(agree(pair.cells(TextSample({"b", "a b"}).matrix()), {0, 0, std::sqrt(0.5), std::sqrt(0.5)}));
}

TEST_CASE("text gives each column its own terms and its own norm") {
  const TrainedStep text("text:pairs=no", TextSample({"a b", "a", "b a", "a"}, 2).training());
  CHECK(text.names() == Names{"x1:a", "x1:b", "x2:a"});
  CHECK(text.transform->columns().back().source == "x2");
  CHECK(
      agree(text.cells(TextSample({"a b", "a b", "", "a"}, 2).matrix()), {std::sqrt(0.5), std::sqrt(0.5), 1, 0, 0, 1}));
}

TEST_CASE("text warns of a column that yields no term") {
  CHECK(TrainedStep("text", TextSample({"", "?!"}).training()).warnings ==
        Names{"the training rows have no word in \"x1\", so it is not used"});
  const TrainedStep rare("text", TextSample({"one", "two"}).training());
  CHECK(rare.names().empty());
  CHECK(rare.warnings.at(0).find("text:documents=1") != std::string::npos);
}

}  // namespace
}  // namespace foldwise::testing
