#include "read/file_bytes.hpp"

#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;
using namespace std::string_literals;

TEST_CASE("a gzip file is read through all its members, and must end cleanly") {
  // printf '1,2\n' | gzip -n
  const std::string member =
      "\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\x03\x33\xD4\x31\xE2\x02\x00\x33\x42\x21\x55\x04\x00\x00\x00"s;
  CHECK(table_of(member + member).rows == 2);
  CHECK(table_of(member + std::string(512, '\0')).rows == 1);
  check_refusal([&] { table_of(member + "3,4\n"); }, {"gzip", "follow"});
  check_refusal([&] { table_of(member + "\0\0x"s); }, {"gzip", "follow"});
  check_refusal([&] { table_of(member + member.substr(0, 1)); }, {"gzip", "cut short"});
  check_refusal([&] { table_of(member.substr(0, member.size() - 1)); }, {"gzip", "cut short"});
}

TEST_CASE("a file that changes while it is read is an error") {
  const Scratch scratch;
  for (const char* rewritten : {"", "1,2\n", "1,2\n3,4\n5,6\n", "5,6\n7,8\n"}) {
    const auto path = scratch.write("1,2\n3,4\n");
    // The clock of a file system is too coarse to tell two writes apart that follow at once.
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) - std::chrono::seconds(1));
    FileBytes bytes(open_to_read(path), "table.csv");
    std::string room(bytes.plain_size(), ' ');
    std::ofstream(path) << rewritten;
    check_refusal([&] { bytes.copy_plain(room); }, {"table.csv", "changed while"});
    check_refusal([&] { bytes.read(room); }, {"table.csv", "changed while"});
  }
}

TEST_CASE("a file that is emptied after it was read still gives its rows") {
  const Scratch scratch;
  const auto path = scratch.write(lines_of("x,y", 5000, [](int /*row*/) { return "1,2"s; }));
  const auto source = open_table(path, {}, Reading::whole);
  std::filesystem::resize_file(path, 0);
  CHECK(read_whole(*source).rows == 5000);
}
