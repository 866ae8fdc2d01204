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

TEST_CASE("a letter that the converter holds back for an accent is not lost") {
  CHECK(reading_of("n,t\n1,Hanoi", {.encoding = "windows-1258"}) == "n,t|1,Hanoi");
  CHECK(reading_of("n,t\n1,\xF9\xEC", {.encoding = "windows-1255"}) == "n,t|1,\u05E9\u05DC");
}

TEST_CASE("names, levels and missing words are normalized") {
  CHECK(reading_of("cafe\u0301,n\ne\u0301,1\n\u00E9,2\no\u0308,3\n", {.na = {"\u00F6"}}) ==
        "caf\u00E9,n|\u00E9,1|\u00E9,2|?,3");
  CHECK(reading_of("c,n\n\u00F6,1\na,2\n", {.na = {"o\u0308"}}) == "c,n|?,1|a,2");
  CHECK(table_of("c,n\n\u1112\u1161\u11AB,1\n\uD55C,2\n").columns[0].words.size() == 1);
  CHECK(reading_of("@relation r\n@attribute e\u0301 {o\u0308,b}\n@data\n\u00F6\n") == "\u00E9|\u00F6");
}

TEST_CASE("a stray zero byte does not turn a file into UTF-16") {
  const std::string file = std::string("day,dose,site,share,y\n2024-01-01,0.0,Köln") + '\0' + ",0.0,0.0\n";
  CHECK(table_of(file + "2024-02-07,0.37,Ulm,0.05,1.41\n2024-02-08,0.37,Bonn,0.05,1.41\n").rows == 3);
}
