#include "read/cells.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <foldwise/random.hpp>

#include "read/dates.hpp"
#include "read/short_decimal.hpp"

using namespace foldwise;

TEST_CASE("a number is read in every common dress") {
  const std::initializer_list<std::pair<const char*, double>> cases{{"3504.", 3504},
                                                                    {"+1", 1},
                                                                    {".5", 0.5},
                                                                    {"1e-3", 0.001},
                                                                    {"1,5", 1.5},
                                                                    {"1,5E3", 1500},
                                                                    {"1,234.5", 1234.5},
                                                                    {"1.234,5", 1234.5},
                                                                    {"1 234,5", 1234.5},
                                                                    {"1'234.5", 1234.5},
                                                                    {"1,234,567", 1234567},
                                                                    {"12,34,567", 1234567},
                                                                    {"7%", 0.07},
                                                                    {"7,5 %", 0.075},
                                                                    {"$1,200.50", 1200.5},
                                                                    {"-$3", -3},
                                                                    {"3,50 €", 3.5},
                                                                    {"(12.5)", -12.5},
                                                                    {"12.5-", -12.5},
                                                                    {"−4", -4},
                                                                    {"12 kg", 12},
                                                                    {"1e-999", 0}};
  for (const auto& one : cases) {
    const Cell cell = read_cell(one.first);
    CHECK_MESSAGE((cell.kind == Cell::Kind::number && cell.value == one.second), std::string(one.first));
  }
}

TEST_CASE("what only resembles a number is text") {
  for (const char* text : {"4O", "1.2.3", "1,23,4", "12 34", "2024-01-31", "1-2", "0x10", "1e", "--3", "(-3)", "5a",
                           "10:30", "$", "1/2", "A5", "1.234.56"}) {
    CHECK_MESSAGE(read_cell(text).kind == Cell::Kind::text, std::string(text));
  }
}

TEST_CASE("infinities and gaps are told from numbers") {
  for (const char* text : {"inf", "-Infinity", "1e999", "1e200"}) CHECK(read_cell(text).kind == Cell::Kind::huge);
  for (const char* text : {"", "?", "NA", "nan", "NULL", "#DIV/0!"}) CHECK(read_cell(text).kind == Cell::Kind::missing);
  for (const char* text : {"-", "None", "."}) CHECK(read_cell(text).kind == Cell::Kind::blank);
}

TEST_CASE("one separator before three digits could be either") {
  CHECK(read_cell("1,234").marks == marks::unsure_comma);
  CHECK(read_cell("1,234", ',').value == 1234);
  CHECK(read_cell("1.234").marks == marks::unsure_point);
  CHECK(read_cell("1.234", '.').value == 1234);
  CHECK(read_cell("0,234").marks == marks::comma);
  CHECK(read_cell("1234.567").marks == marks::point);
}

TEST_CASE("dates give the seconds that date -u +%s does") {
  for (const char* text : {"2024-01-31", "2024/1/31", "31 Jan 2024", "January 31, 2024", "31-Jan-24",
                           "2024-01-31T02:00:00+02:00", "2024-01-31 12:00 AM"}) {
    CHECK_MESSAGE(read_date(text).day_first == 1706659200.0, std::string(text));
    CHECK_MESSAGE(read_date(text).month_first == 1706659200.0, std::string(text));
  }
  CHECK(read_date("01/02/2024").day_first == 1706745600.0);
  CHECK(read_date("01/02/2024").month_first == 1704153600.0);
  CHECK(!read_date("31/01/2024").month_first);
  CHECK(read_date("31.01.2024").day_first == 1706659200.0);
  for (const char* text : {"2024-04", "04/2024", "2024Q2", "Apr 2024"})
    CHECK(read_date(text).day_first == 1711929600.0);
  for (const char* text : {"2024-02-30", "2024-13-01", "1-2-3-4-5", "may be so"}) CHECK(!read_date(text).any());
}

TEST_CASE("the quick path for decimals gives the bits, and stops at the place, that std::from_chars does") {
  Random random(1);
  Index differences = 0;
  for (int trial = 0; trial < 300'000; ++trial) {
    const std::string_view alphabet = trial % 2 == 0 ? "0123456789." : "0000123456789..-eE,+";
    std::string text = trial % 3 == 0 ? "-" : "";
    for (Index left = random.below(22); left > 0; --left) text += alphabet[random.below(std::ssize(alphabet))];
    double quick = 7;
    double plain = 7;
    const char* end = text.data() + text.size();
    if (read_decimal(text.data(), end, quick) != std::from_chars(text.data(), end, plain) ||
        std::bit_cast<std::uint64_t>(quick) != std::bit_cast<std::uint64_t>(plain))
      ++differences;
  }
  CHECK(differences == 0);
}
