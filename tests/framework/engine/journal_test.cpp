#include "engine/journal.hpp"

#include <sqlite3.h>

#include "support/scratch.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

void run_sql(const std::filesystem::path& file, const char* sql) {
  sqlite3* database = nullptr;
  sqlite3_open(file.c_str(), &database);
  CHECK(sqlite3_exec(database, sql, nullptr, nullptr, nullptr) == SQLITE_OK);
  sqlite3_close(database);
}

}  // namespace

TEST_CASE("a journal gives a later run the last outcome that was kept under a key, and no other") {
  const Scratch scratch;
  const std::string with_zero("two\0parts", 9);
  {
    Journal journal(scratch.path("journal"));
    journal.keep(Digest().add("a"), "old");
    journal.keep(Digest().add("a"), with_zero);
  }
  Journal journal(scratch.path("journal"));
  CHECK(journal.find(Digest().add("a")) == with_zero);
  CHECK(!journal.find(Digest().add("b")));
}

TEST_CASE("an outcome that was changed on the disk is not found") {
  const Scratch scratch;
  Journal(scratch.path("journal")).keep(Digest().add("a"), "0.25");
  run_sql(scratch.path("journal"), "UPDATE outcomes SET outcome = CAST('0.26' AS BLOB)");
  CHECK(!Journal(scratch.path("journal")).find(Digest().add("a")));
}

TEST_CASE("a journal refuses a file that is in use, is no database, or is another program's") {
  const Scratch scratch;
  const Journal first(scratch.path("journal"));
  check_refusal([&] { const Journal second(scratch.path("journal")); }, {"another run"});
  check_refusal([&] { const Journal text(scratch.write(std::string(2000, 'x'))); }, {"damaged"});
  run_sql(scratch.path("theirs"), "CREATE TABLE customers (name)");
  check_refusal([&] { const Journal theirs(scratch.path("theirs")); }, {"another program"});
}
