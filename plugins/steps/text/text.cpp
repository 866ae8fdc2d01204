#include "text.hpp"

#include <fmt/core.h>

#include "../column_name.hpp"
#include "../entries.hpp"

namespace foldwise::steps {
namespace {

struct TextColumn {
  ColumnName column;
  Vocabulary vocabulary;

  static TextColumn load(ByteReader& state) { return {ColumnName::load(state), Vocabulary::load(state)}; }
};

/// Sparse blocks of `row_count` rows each, as one.
NewRows side_by_side(std::vector<NewRows> blocks, Index row_count) {
  if (blocks.size() == 1) return std::move(blocks.front());
  Index width = 0;
  for (const NewRows& block : blocks) width += block.view().columns;
  NewRows joined = NewRows::sparse(width);
  for (Index row = 0; row < row_count; ++row) {
    Index first = 0;
    for (const NewRows& block : blocks) {
      for_each_entry(block.view(), row, [&](Index column, double value) { joined.add(first + column, value); });
      first += block.view().columns;
    }
    joined.end_row();
  }
  return joined;
}

class TfIdf final : public Transform {
 public:
  /// `training` has the words of each column's training rows, which spares splitting those texts a second time.
  explicit TfIdf(std::vector<TextColumn> texts, std::vector<Corpus> training = {})
      : texts_(std::move(texts)), training_(std::move(training)) {}

  [[nodiscard]] std::vector<NewColumn> columns() const override {
    std::vector<NewColumn> made;
    for (const auto& [column, vocabulary] : texts_) {
      for (Index term = 0; term < vocabulary.size(); ++term)
        made.emplace_back(column.part(vocabulary.spelled(term))).scaled = true;
    }
    return made;
  }

  NewRows apply(const Matrix& rows, const Context& context) override {
    std::vector<Corpus> corpora;
    for (Index column = 0; column < rows.columns; ++column) corpora.emplace_back(rows, column, context);
    return weigh(corpora, rows.rows, context);
  }

  NewRows apply_to_training(const TrainingSet& training, const Context& context) override {
    if (training_.empty()) return apply(training.features, context);
    return weigh(std::exchange(training_, {}), training.features.rows, context);
  }

  void save(ByteWriter& state) const override {
    for (const auto& [column, vocabulary] : texts_) {
      column.save(state);
      vocabulary.save(state);
    }
  }

 private:
  [[nodiscard]] NewRows weigh(const std::vector<Corpus>& corpora, Index row_count, const Context& context) const {
    std::vector<NewRows> blocks;
    for (std::size_t column = 0; column < texts_.size(); ++column)
      blocks.push_back(texts_[column].vocabulary.tf_idf(corpora[column], context));
    return side_by_side(std::move(blocks), row_count);
  }

  std::vector<TextColumn> texts_;
  std::vector<Corpus> training_;
};

std::string why_no_terms(const Corpus& corpus, const std::string& name, Index least_documents) {
  if (corpus.words().empty()) return fmt::format("the training rows have no word in \"{}\", so it is not used", name);
  return fmt::format("no word of \"{}\" is in {} training rows, so it is not used. Pass --step text:documents=1", name,
                     least_documents);
}

}  // namespace

Description Text::describe() {
  return {
      .name = "text",
      .summary = "TF-IDF of words and pairs of words",
      .details =
          "Texts in any script are normalized, folded to lower case and split into words by Unicode's rules. A term "
          "that occurs c times in a text, and in d of the N training texts, has the weight (1 + ln c) (1 + ln((1 + "
          "N) / (1 + d))). The weights of each text are then divided by their Euclidean norm. Each column of text "
          "has its own terms, and the new rows are sparse. The rows' weights play no part.",
      .capabilities = can::regression | can::classification | can::on_text,
      .parameters = {{.name = "documents",
                      .summary = "Keep only the terms that occur in at least this many training texts",
                      .type = ParameterType::integer,
                      .range = at_least(1),
                      .default_value = "2",
                      .simpler = Simpler::higher},
                     {.name = "terms",
                      .summary = "Keep at most this many terms for each column, the commonest first",
                      .type = ParameterType::integer,
                      .range = at_least(1),
                      .default_value = "100000",
                      .simpler = Simpler::lower},
                     {.name = "pairs",
                      .summary = "Whether pairs of adjacent words (bigrams) are terms too",
                      .type = ParameterType::choice,
                      .choices = "yes,no",
                      .default_value = "yes"}}};
}

Text::Text(const Setting& setting)
    : limits_{.least_documents = setting.integer("documents"),
              .most_terms = setting.integer("terms"),
              .pairs = setting.text("pairs") == "yes"} {}

std::unique_ptr<Transform> Text::fit(const TrainingSet& training, const Context& context) const {
  std::vector<TextColumn> texts;
  std::vector<Corpus> corpora;
  for (Index column = 0; column < training.features.columns; ++column) {
    const Corpus& corpus = corpora.emplace_back(training.features, column, context);
    texts.push_back({ColumnName::of(training, column), Vocabulary::learn(corpus, limits_)});
    if (texts.back().vocabulary.size() == 0)
      context.warn(why_no_terms(corpus, texts.back().column.name, limits_.least_documents));
  }
  return std::make_unique<TfIdf>(std::move(texts), std::move(corpora));
}

std::unique_ptr<Transform> Text::load(const SavedState& saved, const Context& /*context*/) const {
  ByteReader state(saved.bytes);
  return std::make_unique<TfIdf>(load_each_column<TextColumn>(state, saved.column_count));
}

}  // namespace foldwise::steps
