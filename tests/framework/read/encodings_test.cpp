#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// Each code point in `width` bytes.
std::string in_wide_bytes(std::u32string_view text, int width, bool big_endian) {
  std::string bytes;
  for (const char32_t letter : text) {
    for (int byte = 0; byte < width; ++byte)
      bytes += static_cast<char>(letter >> 8 * (big_endian ? width - 1 - byte : byte));
  }
  return bytes;
}

std::u32string repeated(std::u32string_view text, int times) {
  std::u32string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace

TEST_CASE("text that is not UTF-8 is Windows-1252") {
  CHECK(reading_of("gr\xF6\xDF"
                   "e,v\n1,\x80\n") == "größe,v|1,€");
}

TEST_CASE("UTF-16 and UTF-32 are known by their marks") {
  for (const int width : {2, 4}) {
    for (const bool big_endian : {false, true})
      CHECK(reading_of(in_wide_bytes(U"\uFEFFgröße,v\n1,沼\n", width, big_endian)) == "größe,v|1,沼");
  }
}

TEST_CASE("UTF-16 is known without a mark, in any script") {
  for (const bool big_endian : {false, true}) {
    CHECK(reading_of(in_wide_bytes(U"x\n1\n", 2, big_endian)) == "x|1");
    // libmagic knows the first bytes of this one, in big-endian order, as a backup of DOS 2.
    CHECK(table_of(in_wide_bytes(U"female,male\n" + repeated(U"310,25\n", 30), 2, big_endian)).names.front() ==
          "female");
    CHECK(reading_of(in_wide_bytes(U"size,v\r\n1,a\r\n", 2, big_endian)) == "size,v|1,a");
    CHECK(reading_of(in_wide_bytes(U"Местонахождение\tвес\nСеверодвинскийрайон\t3\n", 2, big_endian)) ==
          "Местонахождение,вес|Северодвинскийрайон,3");
  }
}

TEST_CASE("the first letter beyond ASCII settles the encoding, however late it comes") {
  const std::string start = lines_of("n,t", 200'000, [](int /*row*/) { return std::string("1,a"); });
  CHECK(table_of(start + "2,Köln\n").columns[1].words.front() == "Köln");
  CHECK(table_of(start + "2,K\xF6ln\n").columns[1].words.front() == "Köln");
}

TEST_CASE("a file in two encodings is refused at the line where they meet") {
  check_refusal([] { reading_of("n,t\n1,Köln\n2,Ulm\n3,K\xF6ln\n"); }, {"line 4", "Windows-1252", "--encoding"});
  check_refusal([] { reading_of("n,t\n1,K\xF6ln\n2,Köln\n"); }, {"line 3", "UTF-8"});
}
