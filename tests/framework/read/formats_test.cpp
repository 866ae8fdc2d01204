#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

const std::string arff_top =
    "% a remark\n@RELATION r\n@attribute 'the x' REAL\n@attribute c { no, yes,'not known'}\n@data\n";

}  // namespace

TEST_CASE("ARFF levels lose their padding, and only ? is missing") {
  CHECK(reading_of(arff_top + "1, yes % why\n?,'not known'\n3,?\n") == "the x,c|1,yes|?,not known|3,?");
  CHECK(reading_of("@relation r\n@attribute c {NA,'?'}\n@data\nNA\n'?'\n") == "c|NA|?");
  CHECK(table_of("@relation r\n@attribute c {NA,'?'}\n@data\nNA\n'?'\n").columns[0].missing == 0);
}

TEST_CASE("a sparse ARFF row leaves out zeros and first levels") {
  CHECK(reading_of(arff_top + "{0 2.5}\n{1 yes}\n{}\n") == "the x,c|2.5,no|0,yes|0,no");
}

TEST_CASE("a broken ARFF row is named") {
  check_refusal([] { reading_of(arff_top + "1,maybe\n"); }, {"line 6", "maybe"});
  check_refusal([] { reading_of(arff_top + "1\n"); }, {"line 6", "2 attributes"});
  check_refusal([] { reading_of(arff_top + "1,no,3\n"); }, {"line 6"});
  check_refusal([] { reading_of(arff_top + "{2 1}\n"); }, {"line 6", "index"});
  check_refusal([] { reading_of(arff_top + "1,no,{5}\n"); }, {"--weight"});
}

TEST_CASE("LIBSVM indices start at 0 or 1") {
  CHECK(reading_of("+1 1:0.5 3:2 # why\n-1 qid:4 2:1\n") == "label,x1,x2,x3,qid|1,0.5,0,2,?|-1,0,1,0,4");
  CHECK(reading_of("1 0:7\n2\n") == "label,x0|1,7|2,0");
  check_refusal([] { reading_of("1 1:1\n1 2:1 2:3\n"); }, {"line 2", "twice"});
}

TEST_CASE("ARFF separates levels and values by blanks as well as by commas") {
  const auto reading = [](const std::string& levels, const std::string& rows) {
    return reading_of("@relation r\n@attribute c " + levels + "\n@attribute x real\n@data\n" + rows);
  };
  CHECK(reading("{a b}", "a,1\nb 2\n{1 3}\n") == "c,x|a,1|b,2|a,3");
  CHECK(reading("{ a\t'b c' }", "a,1\n'b c',2\n") == "c,x|a,1|b c,2");
  CHECK(reading("{'a,b' c}", "'a,b' 1\nc 2 % one, two\n") == "c,x|a,b,1|c,2");
  CHECK(reading("{a b, c}", "a,1\nb,2\nc,3\n") == "c,x|a,1|b,2|c,3");
  CHECK(reading("{New York, Ulm}", "New York,1\n{1 2}\n") == "c,x|New York,1|New York,2");
  check_refusal([&] { reading("{a b", "a,1\n"); }, {"line 2", "closing brace"});
}

TEST_CASE("LIBSVM's qid can group the rows, is no feature, and is missed if it is not used") {
  const std::string file = "1 qid:7 1:5\n0 qid:9 1:3\n0 qid:7 1:8\n";
  const auto grouped = data_of(file, {.group = "qid"}, "1 1:2\n");
  CHECK(gather<Index>(grouped->groups, Indices{0, 1, 2}) == Indices{0, 1, 0});
  CHECK(grouped->remarks.warnings.empty());
  const auto plain = data_of(file, {}, "1 qid:2 1:4 2:6\n");
  CHECK(plain->info().features == std::vector<std::string>{"x1"});
  CHECK(mentions(plain->remarks.warnings, "qid is not used"));
  CHECK(features_of(*plain, 3) == std::vector<double>{4});
}

TEST_CASE("a precomputed kernel is refused, and other files with an index 0 are not") {
  // The example in LIBSVM's README.
  check_refusal([] { reading_of("15 0:1 1:4 2:6 3:1\n45 0:2 1:6 2:18 3:0\n25 0:3 1:1 2:0 3:1\n"); }, {"kernel"});
  check_refusal([] { reading_of("45 0:2 1:6 2:18 3:0\n15 0:1 1:4 2:6 3:1\n"); }, {"kernel"});
  CHECK(reading_of("1 0:1 1:4\n0 0:2 1:6\n1 0:3 1:1\n") == "label,x0,x1|1,1,4|0,2,6|1,3,1");
  CHECK(reading_of("1 0:1 1:4 2:1\n0 0:1 1:6 2:2\n") == "label,x0,x1,x2|1,1,4,1|0,1,6,2");
}

TEST_CASE("LIBSVM's largest index is 5,000,000") {
  CHECK(open_table(Scratch().write("1 250001:1\n"), {}, Reading::whole)->header().names.back() == "x250001");
  check_refusal([] { reading_of("1 5000001:1\n"); }, {"5000001", "limit"});
}

TEST_CASE("a LIBSVM test file keeps the training file's base and width") {
  const auto data = data_of("1 0:5 2:6\n-1 1:7\n", {}, "1 1:8\n");
  CHECK(features_of(*data, 2) == std::vector<double>{0, 8, 0});
  check_refusal([] { data_of("1 1:5\n-1 2:7\n", {}, "1 0:8\n"); }, {"index 0"});
}

TEST_CASE("a file read in pieces has the same rows as the whole") {
  const Scratch scratch;
  const std::string filler(90, 'x');
  const auto file =
      scratch.write(lines_of("n,t", 200'000, [&](int row) { return std::to_string(row) + ",\"" + filler + "\n\"\r"; }));
  const auto reader = open_table(file, {}, Reading::pieces);
  Index rows = 0;
  Index pieces = 0;
  for (; !reader->done(); ++pieces) {
    const Table table = reader->next({});
    if (table.rows == 0) continue;
    CHECK(table.columns[0].cells[0] == static_cast<double>(rows));
    CHECK(table.line(0) == 2 + 2 * rows);
    rows += table.rows;
  }
  CHECK(rows == 200'000);
  CHECK(pieces > 1);
}
