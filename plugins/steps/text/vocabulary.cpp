#include "vocabulary.hpp"

#include "../../numerics/state.hpp"

namespace foldwise::steps {
namespace {

struct CountedTerm {
  Term term{};
  Index documents = 0;
};

/// Counts the distinct documents in which a term occurs. The documents must be visited in order.
struct DocumentCounter {
  Index documents = 0;
  Index last = -1;

  void see_in(Index document) { documents += std::exchange(last, document) != document ? 1 : 0; }
};

/// The words that are in enough documents, in alphabetical order.
std::vector<CountedTerm> frequent_words(const Corpus& corpus, Index least_documents) {
  std::vector<DocumentCounter> counters(corpus.words().size());
  for (Index document = 0; document < corpus.document_count(); ++document) {
    for (const WordId word : corpus.document(document)) counters[word].see_in(document);
  }
  std::vector<CountedTerm> words;
  for (WordId word = 0; word < std::ssize(counters); ++word) {
    if (counters[word].documents >= least_documents) words.push_back({{word}, counters[word].documents});
  }
  std::ranges::sort(
      words, {}, [&](const CountedTerm& word) -> auto& { return corpus.words()[word.term.first]; });
  return words;
}

/// The pairs that are in enough documents. Both words of such a pair are frequent themselves, so only the words that
/// have a number in `renumbered` are looked at, and the pairs are given in those numbers.
std::vector<CountedTerm> frequent_pairs(const Corpus& corpus, std::span<const WordId> renumbered, Index word_count,
                                        Index least_documents) {
  struct Follower {
    WordId word;
    std::int32_t document;
  };
  std::vector<std::vector<Follower>> followers(word_count);
  for (std::int32_t document = 0; document < corpus.document_count(); ++document) {
    WordId previous = no_word;
    for (const WordId token : corpus.document(document)) {
      const WordId word = renumbered[token];
      if (previous != no_word && word != no_word) followers[previous].push_back({word, document});
      previous = word;
    }
  }

  std::vector<CountedTerm> pairs;
  std::vector<DocumentCounter> counters(word_count);
  for (WordId first = 0; first < word_count; ++first) {
    for (const auto [second, document] : followers[first]) counters[second].see_in(document);
    for (const Follower follower : followers[first]) {
      const Index documents = std::exchange(counters[follower.word], {}).documents;
      if (documents >= least_documents) pairs.push_back({{first, follower.word}, documents});
    }
  }
  return pairs;
}

/// Of terms that are equally frequent, it keeps the first in alphabetical order.
void keep_commonest(std::vector<CountedTerm>& terms, Index most) {
  if (std::ssize(terms) <= most) return;
  std::ranges::nth_element(terms, terms.begin() + most, {},
                           [](const CountedTerm& counted) { return std::pair(-counted.documents, counted.term); });
  terms.resize(most);
}

/// Removes the words that are in no term, and renumbers the rest.
void drop_unused_words(std::vector<std::string>& words, std::vector<Term>& terms) {
  std::vector<bool> used(words.size());
  for (const Term& term : terms) {
    used[term.first] = true;
    if (term.second != no_word) used[term.second] = true;
  }
  std::vector<WordId> renumbered(words.size());
  std::vector<std::string> kept;
  for (std::size_t word = 0; word < words.size(); ++word) {
    renumbered[word] = static_cast<WordId>(kept.size());
    if (used[word]) kept.push_back(std::move(words[word]));
  }
  words = std::move(kept);
  for (Term& term : terms) term = {renumbered[term.first], term.second == no_word ? no_word : renumbered[term.second]};
}

/// Adds the row of a document whose terms are `found`, which is sorted and has each as often as it occurs.
void add_tf_idf_row(const Indices& found, std::span<const double> idfs, NewRows& rows) {
  const auto for_each_weight = [&](const auto& visit) {
    for (auto first = found.begin(); first != found.end();) {
      const auto last = std::find_if(first, found.end(), [&](Index term) { return term != *first; });
      visit(*first, (last - first == 1 ? 1 : 1 + std::log(last - first)) * idfs[*first]);
      first = last;
    }
  };
  double squares = 0;
  for_each_weight([&](Index /*term*/, double weight) { squares += weight * weight; });
  const double norm = std::sqrt(squares);
  for_each_weight([&](Index term, double weight) { rows.add(term, weight / norm); });
  rows.end_row();
}

}  // namespace

Vocabulary::Vocabulary(std::vector<std::string> words, std::vector<Term> terms, std::vector<double> idfs)
    : words_(std::move(words)), terms_(std::move(terms)), idfs_(std::move(idfs)), first_terms_(words_.size() + 1) {
  for (const Term& term : terms_) ++first_terms_[term.first + 1];
  std::partial_sum(first_terms_.begin(), first_terms_.end(), first_terms_.begin());
}

Vocabulary Vocabulary::learn(const Corpus& corpus, const TermLimits& limits) {
  std::vector<CountedTerm> counted = frequent_words(corpus, limits.least_documents);
  std::vector<std::string> words;
  std::vector<WordId> renumbered(corpus.words().size(), no_word);
  for (CountedTerm& word : counted) {
    const WordId in_corpus = std::exchange(word.term.first, static_cast<WordId>(words.size()));
    renumbered[in_corpus] = word.term.first;
    words.push_back(corpus.words()[in_corpus]);
  }
  if (limits.pairs) {
    const auto pairs = frequent_pairs(corpus, renumbered, std::ssize(words), limits.least_documents);
    counted.insert(counted.end(), pairs.begin(), pairs.end());
  }
  keep_commonest(counted, limits.most_terms);
  std::ranges::sort(counted, {}, &CountedTerm::term);

  std::vector<Term> terms;
  std::vector<double> idfs;
  for (const auto& [term, documents] : counted) {
    terms.push_back(term);
    idfs.push_back(1 + std::log((1.0 + corpus.document_count()) / (1.0 + documents)));
  }
  drop_unused_words(words, terms);
  return {std::move(words), std::move(terms), std::move(idfs)};
}

std::string Vocabulary::spelled(Index term) const {
  const auto [first, second] = terms_[term];
  return second == no_word ? words_[first] : words_[first] + ' ' + words_[second];
}

NewRows Vocabulary::tf_idf(const Corpus& corpus, const Context& context) const {
  std::vector<WordId> renumbered;
  for (const std::string& word : corpus.words()) {
    const auto match = std::ranges::lower_bound(words_, word);
    renumbered.push_back(match != words_.end() && *match == word ? match - words_.begin() : no_word);
  }

  Indices found;
  const auto look_up = [&](WordId first, WordId second) {
    const auto end = terms_.begin() + first_terms_[first + 1];
    const auto match = std::ranges::lower_bound(terms_.begin() + first_terms_[first], end, second, {}, &Term::second);
    if (match != end && match->second == second) found.push_back(match - terms_.begin());
  };
  NewRows rows = NewRows::sparse(size());
  for (Index document = 0; document < corpus.document_count(); ++document) {
    context.throw_if_cancelled();
    found.clear();
    WordId previous = no_word;
    for (const WordId token : corpus.document(document)) {
      const WordId word = renumbered[token];
      if (word != no_word) look_up(word, no_word);
      if (word != no_word && previous != no_word) look_up(previous, word);
      previous = word;
    }
    std::ranges::sort(found);
    add_tf_idf_row(found, idfs_, rows);
  }
  return rows;
}

void Vocabulary::save(ByteWriter& state) const {
  state.write<Index>(std::ssize(words_));
  for (const std::string& word : words_) state.write(word);
  state.write(size());
  for (const Term& term : terms_) {
    state.write(term.first);
    state.write(term.second);
  }
  state.write(idfs_);
}

Vocabulary Vocabulary::load(ByteReader& state) {
  std::vector<std::string> words;
  for (auto left = state.read<Index>(); left > 0; --left) words.push_back(state.read_text());
  std::vector<Term> terms;
  for (auto left = state.read<Index>(); left > 0; --left) {
    const Term term{state.read<WordId>(), state.read<WordId>()};
    ByteReader::require(term.first >= 0 && term.second >= no_word &&
                        std::max(term.first, term.second) < std::ssize(words));
    terms.push_back(term);
  }
  std::vector<double> idfs = numerics::read_finite<double>(state, std::ssize(terms));
  ByteReader::require(std::ranges::is_sorted(words) && std::ranges::is_sorted(terms));
  ByteReader::require(std::ranges::all_of(idfs, [](double idf) { return idf >= 1; }));
  return {std::move(words), std::move(terms), std::move(idfs)};
}

}  // namespace foldwise::steps
