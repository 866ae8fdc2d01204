#include "workbook/styles.hpp"

#include <map>

#include "workbook/xml.hpp"

namespace foldwise {
namespace {

class StylesReader final : public XmlReader {
 public:
  [[nodiscard]] std::vector<NumberFormat> formats() const {
    std::vector<NumberFormat> formats;
    for (const long identifier : identifiers_) {
      const auto custom = custom_.find(identifier);
      formats.push_back(custom != custom_.end() ? custom->second : built_in_format(identifier));
    }
    return formats;
  }

 private:
  void open(std::string_view element) override {
    const long identifier = whole_number(attribute("numFmtId"));
    if (element == "numFmt" && parent() == "numFmts") custom_[identifier] = custom_format(attribute("formatCode"));
    if (element == "xf" && parent() == "cellXfs") identifiers_.push_back(identifier);
  }

  std::map<long, NumberFormat> custom_;
  std::vector<long> identifiers_;
};

}  // namespace

std::vector<NumberFormat> read_styles(const Package& package, const std::string& part) {
  StylesReader reader;
  reader.parse(package.read(part), part);
  return reader.formats();
}

}  // namespace foldwise
