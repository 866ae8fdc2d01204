// The module's entry: finds a workbook's sheets, and the parts that they share.
//
// It uses liborcus's XML parser, but not its xlsx filter. In version 0.17 that filter drops inline strings, ISO
// dates and formulas' truth values, ignores the 1904 date system, and skips a sheet that is named by an absolute path.
#include <set>

#include "text/words.hpp"
#include "workbook/damage.hpp"
#include "workbook/relationships.hpp"
#include "workbook/strings.hpp"
#include "workbook/styles.hpp"
#include "workbook/worksheet.hpp"
#include "workbook/xml.hpp"

namespace foldwise {
namespace {

/// What the workbook's main part says.
class Contents final : public XmlReader {
 public:
  bool is_workbook = false;
  std::vector<std::pair<std::string, std::string>> tabs;  ///< Each sheet's name and relationship.
  std::set<std::string> hidden_tabs;
  DateSystem date_system = DateSystem::from_1900;
  bool awaits_calculation = false;

 private:
  [[nodiscard]] bool is_set(std::string_view name) const { return attribute(name) == "1" || attribute(name) == "true"; }

  void open(std::string_view element) override {
    if (parent().empty()) is_workbook = element == "workbook";
    if (element == "sheet" && parent() == "sheets") tabs.emplace_back(plain_string(attribute("name")), attribute("id"));
    if (element == "sheet" && (attribute("state") == "hidden" || attribute("state") == "veryHidden"))
      hidden_tabs.insert(plain_string(attribute("name")));
    if (element == "workbookPr" && is_set("date1904")) date_system = DateSystem::from_1904;
    if (element == "calcPr") awaits_calculation = is_set("fullCalcOnLoad");
  }
};

class XlsxWorkbook final : public Workbook {
 public:
  XlsxWorkbook(Package package, const std::string& main_part, Contents contents)
      : package_(std::move(package)),
        contents_(std::move(contents)),
        relationships_(read_relationships(package_, main_part)) {
    // Sheets must not share a part: it would be unzipped once for each, which would evade the limit on expansion.
    std::set<std::string> taken;
    for (const auto& [name, identifier] : contents_.tabs) {
      const auto found = relationships_.find(identifier);
      if (found == relationships_.end() || !taken.insert(folded_case(found->second.part)).second)
        refuse_damaged(fmt::format("the sheet {} has no part of its own", in_quotes(name)));
      if (found->second.type != "worksheet") continue;
      names_.push_back(name);
      parts_.push_back(found->second.part);
    }
  }

  [[nodiscard]] const std::vector<std::string>& sheet_names() const override { return names_; }
  [[nodiscard]] bool has_content(Index sheet) const override { return worksheet_has_content(package_, parts_[sheet]); }
  [[nodiscard]] bool is_hidden(Index sheet) const override { return contents_.hidden_tabs.contains(names_[sheet]); }

  [[nodiscard]] Sheet read(Index index) const override {
    Sheet sheet;
    CellContext context{.date_system = contents_.date_system, .awaits_calculation = contents_.awaits_calculation};
    // A writer may list these parts and leave them out. That does harm only if a cell refers to them.
    if (const std::string part = related_part(relationships_, "sharedStrings"); package_.has(part))
      context.strings = read_shared_strings(package_, part, *sheet.memory);
    if (const std::string part = related_part(relationships_, "styles"); package_.has(part))
      context.formats = read_styles(package_, part);
    read_worksheet(package_, parts_[index], context, sheet);
    return sheet;
  }

 private:
  Package package_;
  Contents contents_;
  Relationships relationships_;
  std::vector<std::string> names_;
  std::vector<std::string> parts_;
};

Workbook* open_xlsx(std::string_view bytes) {
  Package package(bytes);
  if (!package.has("_rels/.rels") && !package.has("xl/workbook.xml")) return nullptr;
  const std::string main_part = related_part(read_relationships(package, ""), "officeDocument");
  if (main_part.empty()) refuse_damaged("it does not name its main part");
  if (main_part.ends_with(".bin"))
    throw InvalidInput("it is a workbook in Excel's binary format (xlsb). Save it as xlsx or CSV.");
  Contents contents;
  contents.parse(package.read(main_part), main_part);
  if (contents.is_workbook) return new XlsxWorkbook(std::move(package), main_part, std::move(contents));
  if (main_part.starts_with("xl/")) refuse_damaged(main_part + " describes no workbook");
  return nullptr;
}

}  // namespace
}  // namespace foldwise

extern "C" __attribute__((visibility("default"))) foldwise::Workbook* foldwise_open_workbook(const char* bytes,
                                                                                             std::size_t size) {
  return foldwise::open_xlsx({bytes, size});
}
