#include <fmt/core.h>
#include <iconv.h>
#include <rapidcheck.h>
#include <zlib.h>

#include "framework/tables.hpp"
#include "system/files.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

template <class T>
T one_of(const std::vector<T>& choices) {
  return *rc::gen::elementOf(choices);
}

struct Dialect {
  std::string delimiter = one_of<std::string>({",", ";", "\t", "|", "  "});
  std::string line_end = one_of<std::string>({"\n", "\r\n", "\r"});
  std::string encoding = one_of<std::string>({"UTF-8", "UTF-16", "WINDOWS-1252"});
  std::string preamble = one_of<std::string>({"", "# exported\n", "Report\n\n"});
  bool decimal_comma = *rc::gen::arbitrary<bool>();
  bool quote_all = *rc::gen::arbitrary<bool>();
  bool gzip = *rc::gen::arbitrary<bool>();

  [[nodiscard]] std::string cell(const std::string& text) const {
    if (!quote_all && !text.empty() && text.find_first_of(delimiter + "\"\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
  }

  [[nodiscard]] std::string bytes(std::string text) const {
    std::string encoded(2 * text.size() + 2, '\0');
    char* in = text.data();
    char* out = encoded.data();
    std::size_t unread = text.size();
    std::size_t room = encoded.size();
    iconv_t converter = iconv_open(encoding.c_str(), "UTF-8");
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    encoded.resize(encoded.size() - room);
    if (!gzip) return encoded;
    const Scratch scratch;
    gzFile file = gzopen(scratch.path("z").c_str(), "wb");
    gzwrite(file, encoded.data(), encoded.size());
    gzclose(file);
    return read_file(scratch.path("z"));
  }
};

}  // namespace

TEST_CASE("a table written in any dialect is read back") {
  CHECK(rc::check([] {
    const Dialect dialect;
    const int columns = *rc::gen::inRange(2, 6);
    const auto is_text = *rc::gen::container<std::vector<bool>>(columns, rc::gen::arbitrary<bool>());
    std::string file = dialect.preamble;
    std::string expected;
    for (int row = -1, rows = *rc::gen::inRange(3, 30); row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        std::string written = fmt::format("größe{}", column);
        std::string meant = written;
        if (row >= 0 && column > 0 && is_text[column]) {
          written = meant =
              one_of<std::string>({"red", "a, b", "x;y", "p|q", "say \"hi\"", "two\nlines", "Köln", "big box"});
        } else if (row > 0 && column > 0 && *rc::gen::inRange(0, 10) == 0) {
          written = one_of<std::string>({"", "NA", "?"});
          meant = "?";
        } else if (row >= 0) {
          const double value = *rc::gen::inRange(-500'000, 500'000) / 100.0;
          written = fmt::format("{:.2f}", value);
          meant = exact_text(value);
          if (dialect.decimal_comma) written[written.size() - 3] = ',';
        }
        file += dialect.cell(written) + (column + 1 < columns ? dialect.delimiter : dialect.line_end);
        expected += (column > 0 ? "," : row >= 0 ? "|" : "") + meant;
      }
    }
    RC_LOG(file);
    RC_ASSERT(reading_of(dialect.bytes(file)) == expected);
  }));
}
