#pragma once

#include <foldwise/context.hpp>

namespace foldwise::steps {

using WordId = std::int32_t;

/// One column of texts, split into words.
class Corpus {
 public:
  /// Normalizes each text to NFKC, folds its case, and splits it by Unicode's rules (UAX 29), or with a dictionary for
  /// scripts without spaces. Numbers are words; spaces, punctuation and symbols are dropped.
  Corpus(const Matrix& texts, Index column, const Context& context);

  [[nodiscard]] Index document_count() const { return std::ssize(starts_) - 1; }

  /// The words of one text in order, as indices into `words`.
  [[nodiscard]] std::span<const WordId> document(Index index) const {
    return std::span(tokens_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }

  /// Each distinct word once.
  [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

 private:
  std::vector<std::string> words_;
  std::vector<WordId> tokens_;
  Indices starts_{0};
};

}  // namespace foldwise::steps
