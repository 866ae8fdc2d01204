#include "corpus.hpp"

#include <unicode/brkiter.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <unordered_map>

namespace foldwise::steps {
namespace {

void check_icu(UErrorCode status) {
  if (U_FAILURE(status)) throw Failure(std::string("ICU could not split a text into words: ") + u_errorName(status));
}

class WordSplitter {
 public:
  WordSplitter() {
    UErrorCode status = U_ZERO_ERROR;
    folding_ = icu::Normalizer2::getNFKCCasefoldInstance(status);
    breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    check_icu(status);
  }

  /// Calls visit(word) for each word.
  template <class Visit>
  void split(std::string_view text, const Visit& visit) {
    UErrorCode status = U_ZERO_ERROR;
    folded_.clear();
    icu::StringByteSink<std::string> sink(&folded_);
    folding_->normalizeUTF8(0, text, sink, nullptr, status);
    view_.adoptInstead(utext_openUTF8(view_.orphan(), folded_.data(), std::ssize(folded_), &status));
    breaks_->setText(view_.getAlias(), status);
    check_icu(status);
    for (int start = 0, end = 0; (end = breaks_->next()) != icu::BreakIterator::DONE; start = end) {
      if (breaks_->getRuleStatus() >= UBRK_WORD_NONE_LIMIT) visit(std::string_view(folded_).substr(start, end - start));
    }
  }

 private:
  const icu::Normalizer2* folding_;
  std::unique_ptr<icu::BreakIterator> breaks_;
  std::string folded_;
  icu::LocalUTextPointer view_;
};

}  // namespace

Corpus::Corpus(const Matrix& texts, Index column, const Context& context) {
  WordSplitter splitter;
  std::unordered_map<std::string, WordId> ids;
  for (Index row = 0; row < texts.rows; ++row) {
    context.throw_if_cancelled();
    splitter.split(texts.text(row, column), [&](std::string_view word) {
      const auto [entry, is_new] = ids.try_emplace(std::string(word), words_.size());
      if (is_new) words_.emplace_back(word);
      tokens_.push_back(entry->second);
    });
    starts_.push_back(std::ssize(tokens_));
  }
}

}  // namespace foldwise::steps
