#include "workbook/xml.hpp"

#include <algorithm>
#include <charconv>
#include <orcus/sax_parser.hpp>

#include "workbook/damage.hpp"

namespace foldwise {
namespace {

/// The limit on nested elements, and on one element's attributes. No real workbook comes near it.
constexpr std::size_t most_open = 1000;

/// liborcus aborts the process at a reference to a character beyond Unicode, such as &#x110000;.
void require_known_characters(std::string_view xml) {
  for (std::size_t at = xml.find("&#"); at != std::string_view::npos; at = xml.find("&#", at + 2)) {
    std::string_view digits = xml.substr(at + 2, 32);
    const bool hexadecimal = digits.starts_with('x');
    digits = digits.substr(0, digits.find(';')).substr(hexadecimal ? 1 : 0);
    const long code = whole_number(digits, hexadecimal ? 16 : 10);
    if (code < 0 || code > 0x10FFFF) throw orcus::general_error("a reference names no character");
  }
}

}  // namespace

/// The parser leaves it to its handler to match closing tags with opening ones.
class XmlReader::Events : public orcus::sax_handler {
 public:
  explicit Events(XmlReader& reader) : reader_(reader) {}

  [[nodiscard]] bool complete() const { return complete_; }

  void end_declaration(std::string_view /*name*/) { reader_.attributes_.clear(); }
  void characters(std::string_view text, bool /*transient*/) { reader_.text_ += text; }

  void attribute(const orcus::sax::parser_attribute& attribute) {
    if (reader_.attributes_.size() == most_open) throw orcus::general_error("an element has too many attributes");
    if (attribute.ns != "xmlns") reader_.attributes_.emplace_back(attribute.name, attribute.value);
  }

  void start_element(const orcus::sax::parser_element& element) {
    if (reader_.ancestors_.size() == most_open) throw orcus::general_error("elements are nested too deeply");
    reader_.open(element.name);
    reader_.ancestors_.push_back(element.name);
    reader_.attributes_.clear();
    reader_.text_.clear();
  }

  void end_element(const orcus::sax::parser_element& element) {
    if (reader_.ancestors_.empty() || reader_.parent() != element.name)
      throw orcus::general_error("a closing tag does not match the opening one");
    reader_.ancestors_.pop_back();
    reader_.close(element.name);
    complete_ = reader_.ancestors_.empty();
  }

 private:
  XmlReader& reader_;
  bool complete_ = false;
};

void XmlReader::parse(std::string xml, std::string_view part) {
  xml += padding;
  try {
    require_known_characters(xml);
    Events events(*this);
    orcus::sax_parser<Events>(xml.data(), xml.size(), events).parse();
    if (!events.complete()) throw orcus::general_error("it is cut short");
  } catch (const orcus::parse_error& error) {
    // Its message may quote bytes that are not text.
    refuse_damaged(fmt::format("{} is not well-formed XML at byte {}", part, error.offset()));
  } catch (const orcus::general_error& error) {
    refuse_damaged(fmt::format("{} is not well-formed XML, for {}", part, error.what()));
  }
}

std::string_view XmlReader::attribute(std::string_view name) const {
  const auto found =
      std::find_if(attributes_.begin(), attributes_.end(), [&](const auto& pair) { return pair.first == name; });
  return found == attributes_.end() ? "" : found->second;
}

long whole_number(std::string_view text, int base) {
  long value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  return error == std::errc{} && end == text.end() && value >= 0 ? value : -1;
}

}  // namespace foldwise
