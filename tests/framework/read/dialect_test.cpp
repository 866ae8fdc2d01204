#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;
using namespace std::string_literals;

TEST_CASE("every form of one table reads alike") {
  for (const std::string& form : {"u,v\n1.5,a\n2,b\n"s,
                                  "u,v\r\n1.5,a\r\n2,b"s,
                                  "u,v\r1.5,a\r2,b\r"s,
                                  "\xEF\xBB\xBFu,v\n1.5,a\n2,b\n"s,
                                  "u;v\n1,5;a\n2;b\n"s,
                                  "u\tv\n1.5\ta\n2\tb\n"s,
                                  "u|v\n1.5|a\n2|b\n"s,
                                  " u   v\n1.5  a\n  2\tb\n"s,
                                  "a\n#\nu v\n1.5 a\n#\n2 b\n"s,
                                  "u , v\n1.5 , a\n2 , b\n"s,
                                  "\"u\",\"v\"\n\"1.5\",\"a\"\n\"2\",\"b\"\n"s,
                                  "u,v\n\"1,5\",a\n2,b\n"s,
                                  "sep=;\nu;v\n1.5;a\n2;b\n"s,
                                  "A survey of things\nmade in May\n\nu,v\n1.5,a\n2,b\n"s,
                                  "Survey,\n,\nu,v\n1.5,a\n2,b\n"s,
                                  "# made, by hand\n# u,v\n1.5,a\n2,b\n"s,
                                  "# note\nu,v\n1.5,a\n# later\n\n2,b\n,\n"s,
                                  "u,v,\n1.5,a,\n2,b,\n"s,
                                  "u,v\n1.5,a,\n2,b,\n"s,
                                  "```\nu,v\n1.5,a\n2,b\n```\n"s,
                                  "u,v\n1.5,a\n2,b\nTotal,\n"s,
                                  "\xFF\xFEu\0,\0v\0\n\0"
                                  "1\0.\0"
                                  "5\0,\0a\0\n\0"
                                  "2\0,\0b\0"s}) {
    CHECK_MESSAGE(reading_of(form) == "u,v|1.5,a|2,b", form);
  }
}

TEST_CASE("the header is never a row of zeros, and a gap leaves a column numeric") {
  CHECK(reading_of("u,v\n1,2\n3,4\n") == "u,v|1,2|3,4");
  CHECK(reading_of("u,v\n5,1\n,2\n7,3\n") == "u,v|5,1|?,2|7,3");
  CHECK(table_of("u,v\n5,1\n,2\n7,3\n").columns[0].numeric());
}

TEST_CASE("quotes protect delimiters, line ends and quotes") {
  CHECK(reading_of("n,c,b\n1,\"red, dark\",big box\n") == "n,c,b|1,red, dark,big box");
  CHECK(reading_of("n,t\n1,\"two\nlines\"\n2,\"say \"\"hi\"\"\"\n3,5\" nail\n") ==
        "n,t|1,two\nlines|2,say \"hi\"|3,5\" nail");
  CHECK(reading_of("n,t\n1,\"say \\\"hi\\\"\"\n2,\"C:\\\"\n") == "n,t|1,say \"hi\"|2,C:\\");
}

TEST_CASE("headers may be absent, short, empty or repeated") {
  CHECK(reading_of("1,a\n2,b\n") == "column_1,column_2|1,a|2,b");
  CHECK(reading_of("\"u\" \"v\"\n\"r1\" 1 2\n\"r2\" 3 4\n") == "column_1,u,v|r1,1,2|r2,3,4");
  CHECK(reading_of(",u,u\n0,1,2\n") == "column_1,u,u_2|0,1,2");
  CHECK(reading_of(",0,1\n0,0.5,2\n1,1.5,3\n") == "column_1,0,1|0,0.5,2|1,1.5,3");
  CHECK(reading_of("a,b\nc,d\n") == "a,b|c,d");
  CHECK(reading_of("a,b\nc,d\n", {.header = false}) == "column_1,column_2|a,b|c,d");
  CHECK(reading_of("city\nNew York\nLos Angeles\n") == "city|New York|Los Angeles");
}

TEST_CASE("1,234 takes its meaning from the other numbers, or stops") {
  CHECK(reading_of("u,v\n\"1,234\",0.5\n") == "u,v|1234,0.5");
  CHECK(reading_of("u;v\n1,234;0,5\n") == "u,v|1.234,0.5");
  CHECK(reading_of("u;v\n1.234;0,5\n") == "u,v|1234,0.5");
  CHECK(reading_of("u,v\n1.234,5\n") == "u,v|1.234,5");
  CHECK(reading_of("u;v\n1,234;5\n", {.decimal = "."}) == "u,v|1234,5");
  check_refusal([] { reading_of("u;v\n1,234;5\n"); }, {"line 2", "1,234", "--decimal"});
  check_refusal([] { reading_of("u;v\n1.5;1\n2,5;2\n"); }, {"line 3", "2,5"});
}

TEST_CASE("a column is in one unit") {
  CHECK(reading_of("u,v\n$3,5%\n4,0\n") == "u,v|3,0.05|4,0");
  check_refusal([] { reading_of("u,v\n5%,1\n6,2\n"); }, {"line 3", "unit"});
  check_refusal([] { reading_of("u,v\n$5,1\n€6,2\n"); }, {"line 3", "unit"});
}

TEST_CASE("--na adds to the words for a gap") {
  CHECK(reading_of("u,v\n-999.0,x\n1,void\n2,NA\n", {.na = {"-999", "void"}}) == "u,v|?,x|1,?|2,?");
}

TEST_CASE("broken files name the line") {
  const auto with_row_30 = [](const std::string& odd) {
    return lines_of("age,y", 60, [&](int row) { return row == 30 ? odd : std::to_string(row) + ",1"; });
  };
  check_refusal([&] { reading_of(with_row_30("4O,1")); }, {"table.csv", "line 32", "\"age\"", "4O", "--na 4O"});
  check_refusal([&] { reading_of(with_row_30("inf,1")); }, {"line 32", "infinite"});
  check_refusal([&] { reading_of(with_row_30("1,2,3")); }, {"line 32", "3 cells"});
  check_refusal([&] { reading_of(with_row_30("1")); }, {"line 32", "1 cell"});
  check_refusal([&] { reading_of(with_row_30("\"1,2")); }, {"line 32", "quote"});
  check_refusal([] { reading_of("a,b\n1,\"x\ny\"\n2,3\n4,5,6\n"); }, {"line 5"});
  check_refusal([] { reading_of(""); }, {"table.csv", "empty"});
  check_refusal([] { reading_of("a,b\n"); }, {"no rows"});
}

TEST_CASE("other kinds of file are named") {
  check_refusal([] { reading_of("PK\x03\x04 and so on"); }, {"binary", "CSV"});
  check_refusal([] { reading_of("<?xml version=\"1.0\"?>\n<a>1</a>\n"); }, {"XML", "CSV"});
  check_refusal([] { reading_of("%PDF-1.4\n1 0 obj\n"); }, {"PDF", "CSV"});
  check_refusal([] { reading_of("PAR1\x15\x04"); }, {"Parquet", "CSV", "Python"});
  check_refusal([] { reading_of("[{\"a\": 1}]"); }, {"JSON"});
  check_refusal([] { reading_of("\x1F\x8B\x08\0\0\0\0\0\0\x03\x4B\xD4"s); }, {"gzip"});
}

TEST_CASE("a table is not taken for another kind of file that starts alike") {
  CHECK(reading_of("P1 P2 P3\n1 2 3\n") == "P1,P2,P3|1,2,3");
  CHECK(reading_of("MZ,PAR1\n1,2\n") == "MZ,PAR1|1,2");
  CHECK(table_of(lines_of("n,t", 40, [](int row) { return row == 3 ? "3,a\x01z"s : "1,a"s; })).rows == 40);
}

TEST_CASE("limits are refused") {
  check_refusal([] { reading_of("a,b\n1,2\n3," + std::string(2'000'000, 'x') + '\n'); }, {"line 3", "1 MB"});
  check_refusal([] { reading_of("1 2000000000:1\n"); }, {"2000000000", "limit"});
}

TEST_CASE("row names, titles and comments need evidence") {
  check_refusal([] { reading_of("a,b,y\n1,2,3,\n4,5,6,\n7,8,9,note\n"); }, {"line 4", "4 cells"});
  check_refusal([] { reading_of("x,y\n1,5,2\n2,5,3\n2,7,1\n"); }, {"line 2", "3 cells"});
  CHECK(reading_of("Title,,\na,b,c\nd,e,f\n") == "a,b,c|d,e,f");
  CHECK(reading_of("My title here\nx y z\n1 2 3\n") == "x,y,z|1,2,3");
  CHECK(reading_of("#ff0000,1\nred,4\n") == "column_1,column_2|#ff0000,1|red,4");
  CHECK(reading_of("a,\"b;\",c\n1,2,3\n") == "a,b;,c|1,2,3");
  CHECK(reading_of("#,u\n1,4\n") == "#,u|1,4");
  CHECK(reading_of("a\tb\tc\nx\t\t1 2\ny\t\t3 4\n") == "a,b,c|x,?,1 2|y,?,3 4");
  CHECK(reading_of("1,2024-01-01 10:30\n0,2024-01-02 11:30\n") ==
        "column_1,column_2|1,2024-01-01 10:30|0,2024-01-02 11:30");
}

TEST_CASE("a backslash escapes a quote only in a cell that RFC 4180 cannot read") {
  const auto cell = [](const std::string& written) {
    return table_of("n,t,m\n1," + written + ",2\n3,\"~\",4\n").columns[1].words.front();
  };
  CHECK(cell(R"("{""a"": ""yes\"", no""}")") == R"({"a": "yes\", no"})");
  CHECK(cell(R"("a\""")") == R"(a\")");
  CHECK(cell(R"("a\"" b")") == R"(a\" b)");
  CHECK(cell("\"a\\\"\"\nb\"") == "a\\\"\nb");
  CHECK(cell(R"("5\"")") == R"(5")");
  CHECK(cell(R"("say \"hi\", and go")") == R"(say "hi", and go)");
}

TEST_CASE("stray quotes that swallow rows are warned of, and a text of several lines is not") {
  const auto warnings = [](const std::string& file) { return table_of(file).remarks.warnings; };
  CHECK(mentions(warnings("x,t,y\n1,a,2\n2,\"about,3\n3,b,4\n4,12\",5\n5,c,6\n"), "Lines 3 to 5"));
  CHECK(mentions(warnings("t\ty\r\na\t2\r\n\"b\t3\r\nc\"\t4\r\nd\t5\r\n"), "Lines 3 to 4"));
  CHECK(mentions(warnings("x,\"t,y\n1,a,2\n2,b\",3\n3,b,4\n4,c,5\n"), "Lines 1 to 3"));
  CHECK(warnings("x,t\n1,\"Dear Ann,\nthanks, and goodbye\"\n2,b\n").empty());
  CHECK(warnings("t,x,y\n\"Once upon\na time\",1,2\nb,3,4\n").empty());
  CHECK(warnings("t,x,y\n\"1 High Street\nUlm\nGermany\",1,2\nb,3,4\n").empty());
}

TEST_CASE("a quoted NA is a value among texts, unless the file quotes everything") {
  CHECK(reading_of("\"x\",\"c\"\n1,\"NA\"\nNA,\"EU\"\n3,NA\n4,\"\"\n") == "x,c|1,NA|?,EU|3,?|4,?");
  CHECK(reading_of("\"b\",\"c\"\n\"u\",\"NULL\"\n\"v\",\"EU\"\n") == "b,c|u,NULL|v,EU");
  CHECK(reading_of("x,c\n1,\"NA\"\n2,\"NA\"\n") == "x,c|1,?|2,?");
  CHECK(table_of("x,c\n1,\"NA\"\n2,\"2024-01-31\"\n").columns[1].type == ColumnType::time);
  CHECK(reading_of("x,c\n\"NA\",a\n2,b\n") == "x,c|?,a|2,b");
  CHECK(reading_of("\"x\",\"c\"\n\"1\",\"NA\"\n\"NA\",\"EU\"\n") == "x,c|1,?|?,EU");
  CHECK(reading_of("x,c\n1,\"NA\"\n2,\"EU\"\n", {.na = {"NA"}}) == "x,c|1,?|2,EU");
}

TEST_CASE("--na-only leaves empty cells and the user's words as the only gaps") {
  CHECK(reading_of("x,c\n1,NA\n,null\n3,void\n", {.na = {"void"}, .na_only = true}) == "x,c|1,NA|?,null|3,?");
  const std::string file = lines_of("x,y", 40, [](int row) { return row == 5 ? "-,1"s : "2,1"s; });
  check_refusal([&] { reading_of(file, {.na_only = true}); }, {"line 7", "--na -"});
}

TEST_CASE("among mixed decimal marks, the odd one is blamed") {
  check_refusal([] { reading_of("u;v\n1,5;1\n2.1;2\n3,5;3\n"); }, {"line 3", "2.1", "decimal comma"});
  check_refusal([] { reading_of("u;v\n2.1;1\n1,5;2\n3,5;3\n"); }, {"line 2", "2.1"});
  check_refusal([] { reading_of("u;v\n1,5;1\n2.1;2\n3.5;3\n"); }, {"line 2", "1,5", "decimal point"});
  check_refusal([] { reading_of("t;u;v\n1,234;1,5;0,5\n7;2.1;2\n"); }, {"line 3", "2.1"});
}

TEST_CASE("cells of two lines do not speak for a wrong delimiter") {
  CHECK(reading_of("u t\n1,5 \"a\nb, c\"\n2,5 \"d\ne\"\n3,5 f\n") == "u,t|1.5,a\nb, c|2.5,d\ne|3.5,f");
}
