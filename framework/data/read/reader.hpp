#pragma once

#include "data/read/source.hpp"
#include "data/table.hpp"

namespace foldwise {

struct Body;

/// Reads a file of any format as one Table, or as a series of them in bounded memory. Throws InvalidInput.
class TableReader {
 public:
  enum class Mode {
    whole,   ///< Rows of bare separators are skipped.
    pieces,  ///< They are rows, so that output can be laid beside the input.
  };

  TableReader(const std::filesystem::path& file, ReadOptions options, Mode mode, Precedent precedent = {});

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] const std::string& encoding() const { return source_->encoding(); }
  [[nodiscard]] bool done() const { return done_; }

  /// The next rows, which may be none.
  Table next();

 private:
  [[nodiscard]] Layout learn_layout();
  std::vector<Record> take_records(Remarks& remarks);
  void drop_totals(Body& body, Remarks& remarks) const;

  ReadOptions options_;
  Mode mode_;
  Precedent precedent_;
  std::shared_ptr<Source> source_;
  std::shared_ptr<const Layout> layout_;
  Index line_;
  bool started_ = false;
  bool done_ = false;
};

/// The whole file, which must have rows.
Table read_table(const std::filesystem::path& file, const ReadOptions& options, const Precedent& precedent = {});

}  // namespace foldwise
