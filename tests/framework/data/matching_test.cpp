#include "data/matching.hpp"

#include "framework/tables.hpp"
#include "saved/format_1.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// The cells that `predict` would give a model with that one feature.
std::string matched_cells(const Feature& feature, std::string_view file, const TableForm& training = {}) {
  std::vector<Feature> features{feature};
  FeatureMatcher matcher(features);
  const auto source = open_table(Scratch().write(file), {}, Reading::pieces, training);
  const Table table = source->next({.written = matcher.columns_in(source->header())});
  const Indices rows = first_indices(table.rows);
  std::vector<std::string> texts;
  const FeatureStore::Columns matched = matcher.match(table, matcher.columns_in(table), rows, texts);
  std::string text;
  for (const double cell : matched.features[0].values()) text += std::isnan(cell) ? "?" : exact_text(cell);
  return text;
}

}  // namespace

TEST_CASE("accents match however they are composed, in a test file and in options") {
  const auto data =
      data_of("caf\u00E9,\u00E9t\u00E9\n\u00F6,s\u00ED\nb,no\nb,s\u00ED\n",
              {.target = "e\u0301te\u0301", .positive = "si\u0301"}, "cafe\u0301,e\u0301te\u0301\no\u0308,si\u0301\n");
  CHECK(data->targets == std::vector<double>{1, 0, 1, 1});
  CHECK(features_of(*data, 3) == features_of(*data, 0));
}

TEST_CASE("a model with decomposed names and levels reads either form") {
  const Feature feature{.name = "cafe\u0301", .categorical = true, .levels = {"E\u0301", "e\u0301"}};
  CHECK(matched_cells(feature, "caf\u00E9,n\n\u00E9,1\nE\u0301,2\ne\u0301,3\n") == "101");
  CHECK(matched_cells(feature, "\u00C9,1\n", {.format = "csv", .header = false, .names = {"cafe\u0301", "n"}}) == "0");
}

TEST_CASE("a quoted NA is a level of a new file only if it was one in training") {
  const Feature with{.name = "c", .categorical = true, .levels = {"EU", "NA"}};
  const Feature without{.name = "c", .categorical = true, .levels = {"EU", "SA"}};
  CHECK(matched_cells(with, "c,n\n\"NA\",1\nNA,2\n") == "1?");
  CHECK(matched_cells(with, "c,n\n\"NA\",\"1\"\n") == "1");
  CHECK(matched_cells(without, "c,n\n\"NA\",1\n\"SA\",2\n") == "?1");
  CHECK(matched_cells({.name = "c"}, "c,n\n\"NA\",1\n") == "?");
}

TEST_CASE("a saved model keeps the built-in missing words switched off") {
  const auto data = data_of("c,y\nNA,1\nEU,2\nvoid,4\n", {.target = "y"}, {}, {.na = {"void"}, .na_only = true});
  const TableForm form = format_1::read(format_1::write({.form = data->form})).form;
  CHECK(form.missing_words == std::vector<std::string>{"void"});
  CHECK(matched_cells(data->schema.features[0], "c,n\nNA,1\nvoid,2\nEU,3\n", form) == "1?0");
  check_refusal([&] { matched_cells({.name = "c"}, "c,n\n5,1\nNA,2\n", form); }, {"line 3", "not a number"});
}
