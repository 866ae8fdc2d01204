#include "workbook/worksheet.hpp"

#include <algorithm>
#include <optional>

#include "text/numbers.hpp"
#include "text/words.hpp"
#include "workbook/damage.hpp"
#include "workbook/strings.hpp"
#include "workbook/xml.hpp"

namespace foldwise {
namespace {

constexpr long last_row = 1'048'576;
constexpr long last_column = 16'384;

CellAddress checked_address(long row, long column) {
  if (row < 1 || row > last_row || column < 1 || column > last_column)
    refuse_damaged("a cell has an address that is not between A1 and XFD1048576");
  return {static_cast<std::int32_t>(row), static_cast<std::int16_t>(column)};
}

/// From a name such as "B7".
CellAddress address_of(std::string_view name) {
  long column = 0;
  std::size_t at = 0;
  for (; at < std::min<std::size_t>(name.size(), 3) && name[at] >= 'A' && name[at] <= 'Z'; ++at)
    column = 26 * column + (name[at] - 'A' + 1);
  return checked_address(whole_number(name.substr(at)), column);
}

/// What a <c> element holds. ECMA-376, part 1, 18.3.1.4.
struct StoredCell {
  CellAddress address;
  std::string type;
  long style = 0;
  std::string value;
  bool has_value = false;
  bool has_formula = false;
};

class WorksheetReader final : public XmlReader {
 public:
  WorksheetReader(const CellContext& context, Sheet& sheet) : context_(context), sheet_(sheet) {}

  [[nodiscard]] bool has_only_zero_formulas() const { return formulas_ > 0 && zero_formulas_ == formulas_; }

 private:
  void open(std::string_view element) override {
    if (element == "c" && parent() == "row") {
      open_cell();
    } else if (element == "row" && parent() == "sheetData") {
      // Rows and cells may leave out their addresses, and then follow the ones before them.
      const std::string_view number = attribute("r");
      cell_.address = {checked_address(number.empty() ? cell_.address.row + 1 : whole_number(number), 1).row, 0};
      if (is_hidden()) sheet_.hidden_rows.insert(cell_.address.row);
    } else if (element == "col" && is_hidden()) {
      hide_columns(whole_number(attribute("min")), whole_number(attribute("max")));
    } else if (element == "mergeCell") {
      const std::string_view range = attribute("ref");
      const std::size_t colon = range.find(':');
      const CellAddress first = address_of(range.substr(0, colon));
      const CellAddress last = colon == std::string_view::npos ? first : address_of(range.substr(colon + 1));
      if (last.row > first.row) sheet_.merged_down[first] = last.row;
    }
  }

  void close(std::string_view element) override {
    if (element == "v") {
      if (cell_.type != "inlineStr" || cell_.value.empty()) cell_.value = text();
      cell_.has_value = !text().empty() || cell_.type == "str";
    } else if (element == "c" && parent() == "row") {
      close_cell();
    } else if (element == "f") {
      cell_.has_formula = true;
    } else if (element == "is") {
      cell_.value = std::exchange(pieces_, {});
      cell_.type = "inlineStr";
      cell_.has_value = true;
    } else if (is_string_piece(element, parent())) {
      pieces_ += text();
    }
  }

  [[nodiscard]] bool is_hidden() const { return attribute("hidden") == "1" || attribute("hidden") == "true"; }

  /// The ranges come in order, so no column is visited twice.
  void hide_columns(long first, long last) {
    if (!sheet_.hidden_columns.empty()) first = std::max(first, *sheet_.hidden_columns.rbegin() + 1);
    for (long column = first; column <= std::min(last, last_column); ++column) sheet_.hidden_columns.insert(column);
  }

  void open_cell() {
    const std::string_view name = attribute("r");
    const std::string_view style = attribute("s");
    cell_.address = name.empty() ? checked_address(cell_.address.row, cell_.address.column + 1) : address_of(name);
    cell_.type = attribute("t");
    cell_.style = style.empty() ? 0 : whole_number(style);
    cell_.value.clear();
    cell_.has_value = cell_.has_formula = false;
  }

  void close_cell() {
    if (cell_.has_formula && !cell_.has_value) {
      throw InvalidInput(
          fmt::format("the formula in {} has no stored value, and Foldwise does not calculate formulas.\nOpen the "
                      "workbook in a spreadsheet program and save it, which stores the values.",
                      cell_.address.name()));
    }
    formulas_ += cell_.has_formula ? 1 : 0;
    zero_formulas_ += cell_.has_formula && cell_.value == "0" ? 1 : 0;
    if (cell_.value.empty()) return;
    if (cell_.type.empty() || cell_.type == "n") return add_number();
    if (cell_.type == "s") return add(shared_string());
    if (cell_.type == "str" || cell_.type == "inlineStr") return add(keep(plain_string(cell_.value)));
    if (cell_.type == "b") return add(keep(truth_value()));
    if (cell_.type == "d") return add(keep(iso_date()));
    if (cell_.type == "e") return add(keep("NA"));
    refuse_cell("is of an unknown type");
  }

  [[noreturn]] void refuse_cell(std::string_view fault) const {
    refuse_damaged(fmt::format("the cell {} {}", cell_.address.name(), fault));
  }

  [[nodiscard]] std::string_view shared_string() const {
    const long index = whole_number(trim(cell_.value));
    if (index < 0 || index >= std::ssize(context_.strings)) refuse_cell("names a string that does not exist");
    return context_.strings[index];
  }

  [[nodiscard]] std::string_view truth_value() const {
    const std::string_view value = trim(cell_.value);
    if (value == "1" || value == "true") return "TRUE";
    if (value == "0" || value == "false") return "FALSE";
    refuse_cell("is neither true nor false");
  }

  /// The strict form of xlsx stores dates as text. They are spelled like those that are stored as numbers.
  [[nodiscard]] std::string iso_date() const {
    std::string date = plain_string(cell_.value);
    std::replace(date.begin(), date.end(), 'T', ' ');
    constexpr std::string_view midnight = " 00:00:00";
    if (date.ends_with(midnight) && !format().time) date.resize(date.size() - midnight.size());
    return std::string(trim(date));
  }

  [[nodiscard]] NumberFormat format() const {
    if (cell_.style >= 0 && cell_.style < std::ssize(context_.formats)) return context_.formats[cell_.style];
    // Without its style, a date would be read as a count of days.
    if (cell_.style != 0) refuse_cell("names a style that does not exist");
    return {};
  }

  void add_number() {
    const std::optional<double> value = parse_number(trim(cell_.value));
    // Some programs store NaN or INF here. TextSource knows those words, and reports the row of any other.
    if (!value) return add(keep(plain_string(cell_.value)));
    const NumberFormat cell_format = format();
    add(keep(formatted(*value, cell_format, context_.date_system)), !cell_format.temporal());
  }

  [[nodiscard]] std::string_view keep(std::string_view value) const { return kept_in(*sheet_.memory, value); }

  void add(std::string_view value, bool number = false) {
    if (value.empty()) return;
    if (!sheet_.cells.empty() && cell_.address <= sheet_.cells.back().address)
      refuse_cell("is repeated or out of order");
    sheet_.cells.push_back({value.data(), cell_.address, static_cast<std::uint32_t>(value.size()), number});
  }

  const CellContext& context_;
  Sheet& sheet_;
  StoredCell cell_;
  std::string pieces_;
  Index formulas_ = 0;
  Index zero_formulas_ = 0;
};

/// Thrown to end the walk at the first content.
struct ContentFound {};

class ContentSearch final : public XmlReader {
  void close(std::string_view element) override {
    const bool value = (element == "v" || is_string_piece(element, parent())) && !trim(text()).empty();
    if (value || (element == "f" && parent() == "c")) throw ContentFound{};
  }
};

}  // namespace

void read_worksheet(const Package& package, const std::string& part, const CellContext& context, Sheet& sheet) {
  WorksheetReader reader(context, sheet);
  reader.parse(package.read(part), part);
  sheet.formulas_look_uncalculated = context.awaits_calculation && reader.has_only_zero_formulas();
}

bool worksheet_has_content(const Package& package, const std::string& part) {
  try {
    ContentSearch().parse(package.read(part), part);
    return false;
  } catch (const ContentFound&) {
    return true;
  }
}

}  // namespace foldwise
