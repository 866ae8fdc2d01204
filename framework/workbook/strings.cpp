#include "workbook/strings.hpp"

#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "read/limits.hpp"
#include "text/words.hpp"
#include "workbook/damage.hpp"
#include "workbook/xml.hpp"

namespace foldwise {
namespace {

class SharedStringsReader final : public XmlReader {
 public:
  explicit SharedStringsReader(std::pmr::memory_resource& memory) : memory_(memory) {}

  std::vector<std::string_view> strings;

 private:
  void close(std::string_view element) override {
    if (is_string_piece(element, parent())) pieces_ += text();
    if (element == "si") strings.push_back(kept_in(memory_, plain_string(std::exchange(pieces_, {}))));
  }

  std::pmr::memory_resource& memory_;
  std::string pieces_;
};

/// _xHHHH_ stands for a unit of UTF-16 that XML cannot hold. ECMA-376, part 1, 22.9.2.19.
std::string unescaped(std::string_view stored) {
  constexpr std::size_t escape_size = 7;
  icu::UnicodeString wide;
  std::size_t done = 0;
  for (std::size_t at = stored.find("_x"); at != std::string_view::npos;
       at = stored.find("_x", std::max(at + 1, done))) {
    const std::string_view escape = stored.substr(at, escape_size);
    const long unit = escape.size() == escape_size && escape.back() == '_' ? whole_number(escape.substr(2, 4), 16) : -1;
    if (unit < 0) continue;
    wide.append(icu::UnicodeString::fromUTF8(stored.substr(done, at - done))).append(static_cast<char16_t>(unit));
    done = at + escape_size;
  }
  std::string text;
  return wide.toUTF8String(text).append(stored.substr(done));
}

}  // namespace

std::string plain_string(std::string_view stored) {
  if (std::ssize(stored) > limits::cell_bytes)
    throw InvalidInput("a cell is longer than 1 MB, which is the limit. Shorten it, or remove its column.");
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, stored.data(), static_cast<int>(stored.size()), &status);
  if (status == U_INVALID_CHAR_FOUND) refuse_damaged("it has text that is not UTF-8");

  const std::string text = unescaped(stored);
  std::string plain;
  char previous = 0;
  for (const char letter : text) {
    if (letter != '\r' && previous == '\r' && letter != '\n') plain += '\n';
    if (letter != '\r') plain += letter;
    previous = letter;
  }
  return std::string(trim(plain));
}

std::string_view kept_in(std::pmr::memory_resource& memory, std::string_view text) {
  if (text.empty()) return {};
  auto* copy = static_cast<char*>(memory.allocate(text.size(), 1));
  return {copy, text.copy(copy, text.size())};
}

std::vector<std::string_view> read_shared_strings(const Package& package, const std::string& part,
                                                  std::pmr::memory_resource& memory) {
  SharedStringsReader reader(memory);
  reader.parse(package.read(part), part);
  return std::move(reader.strings);
}

}  // namespace foldwise
