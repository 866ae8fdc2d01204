#pragma once

#include <foldwise/transform.hpp>

#include "corpus.hpp"

namespace foldwise::steps {

struct TermLimits {
  Index least_documents = 1;
  Index most_terms = 1;
  bool pairs = true;
};

inline constexpr WordId no_word = -1;

/// A word, or a pair of adjacent words.
struct Term {
  WordId first = no_word;
  WordId second = no_word;

  auto operator<=>(const Term&) const = default;
};

/// The terms of one column of texts, in alphabetical order, with their inverse document frequencies.
class Vocabulary {
 public:
  static Vocabulary learn(const Corpus& corpus, const TermLimits& limits);
  static Vocabulary load(ByteReader& state);
  void save(ByteWriter& state) const;

  [[nodiscard]] Index size() const { return std::ssize(terms_); }
  /// The term as text, such as "free" or "free entry".
  [[nodiscard]] std::string spelled(Index term) const;

  /// A sparse row for each document, of norm 1 unless it has none of the terms.
  [[nodiscard]] NewRows tf_idf(const Corpus& corpus, const Context& context) const;

 private:
  Vocabulary(std::vector<std::string> words, std::vector<Term> terms, std::vector<double> idfs);

  std::vector<std::string> words_;  ///< Sorted.
  std::vector<Term> terms_;         ///< Sorted.
  std::vector<double> idfs_;
  Indices first_terms_;  ///< The terms that start with word w are those from first_terms_[w] up to first_terms_[w + 1].
};

}  // namespace foldwise::steps
