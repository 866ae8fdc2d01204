#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace foldwise {

/// Walks through a part of a workbook with liborcus's XML parser. Elements and attributes go by their local names,
/// which are the same in the transitional and the strict form of xlsx.
class XmlReader {
 public:
  /// `parse` appends this to the XML. On truncated text, liborcus reads past the end in search of a closing quote, and
  /// looks a few characters ahead in a tag. Reserve room for it to avoid a copy.
  static constexpr std::string_view padding = "\"'              ";

  virtual ~XmlReader() = default;

  /// Throws InvalidInput, which names `part`, if the XML is malformed.
  void parse(std::string xml, std::string_view part);

 protected:
  virtual void open(std::string_view /*element*/) {}
  virtual void close(std::string_view /*element*/) {}

  /// Valid during `open`. Empty if the element has no such attribute.
  [[nodiscard]] std::string_view attribute(std::string_view name) const;
  /// The text of an element without children. Valid during `close`.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Valid during `open` and `close`. Empty for the root.
  [[nodiscard]] std::string_view parent() const { return ancestors_.empty() ? "" : ancestors_.back(); }

 private:
  class Events;

  std::vector<std::string_view> ancestors_;
  std::vector<std::pair<std::string_view, std::string_view>> attributes_;
  std::string text_;
};

/// The value of an attribute that is a count or an index; or -1.
long whole_number(std::string_view text, int base = 10);

}  // namespace foldwise
