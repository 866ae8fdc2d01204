#pragma once

#include "read/file_text.hpp"
#include "read/syntax.hpp"

namespace foldwise {

struct Body;

/// The mark that ReadOptions::decimal names, or 0 if it is empty. Throws InvalidInput.
char given_decimal(const std::string& option);

/// A table in a text file: delimited, ARFF or LIBSVM.
class TextSource final : public TableSource {
 public:
  TextSource(FileText text, ReadOptions options, Reading reading, TableForm training);

  [[nodiscard]] const TableHeader& header() const override { return header_; }
  Table next(const TableRequest& request) override;
  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] TableForm form() const override;
  [[nodiscard]] std::string encoding() const override { return text_.encoding(); }

 private:
  [[nodiscard]] Layout learn_layout();
  std::vector<Record> take_records(Index dense_columns, Remarks& remarks);
  [[nodiscard]] std::string start_note(const std::vector<Record>& records) const;
  void read_dense(const Body& body, const Indices& written, Table& table);
  void read_sparse(const Body& body, const Indices& dense_columns, const Indices& written, Table& table);

  ReadOptions options_;
  Reading reading_;
  TableForm training_;
  FileText text_;
  Layout layout_;
  TableHeader header_;
  Index line_;
  char decimal_ = 0;  ///< The decimal mark that the user gave, or that rows last proved.
  bool started_ = false;
  bool done_ = false;
};

}  // namespace foldwise
