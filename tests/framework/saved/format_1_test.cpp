#include "saved/format_1.hpp"

#include <algorithm>
#include <foldwise/bytes.hpp>

#include "support/scratch.hpp"
#include "system/files.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

const std::filesystem::path released_models = SOURCE_FOLDER "tests/compatibility/1.0/models";

using Sections = std::vector<std::pair<std::string, std::string>>;

/// As docs/formats.md describes them: after 16 bytes, names and contents.
Sections sections_of(const std::string& file) {
  Sections sections;
  for (ByteReader in(std::string_view(file).substr(16)); in.remaining() > 0;)
    sections.push_back({in.read_text(), in.read_text()});
  return sections;
}

std::string file_with(const Sections& sections) {
  ByteWriter out;
  for (const auto& [name, content] : sections) {
    out.write(name);
    out.write(content);
  }
  return sealed(out.bytes());
}

}  // namespace

TEST_CASE("every model that release 1.0 saved is written again byte for byte") {
  Index count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(released_models)) {
    const std::string bytes = read_file(entry.path());
    CHECK_MESSAGE((model_bytes(parse_model(bytes)) == bytes), entry.path().string());
    ++count;
  }
  CHECK(count == 25);
}

TEST_CASE("sections are found by their names") {
  const std::string bytes = read_file(released_models / "rule.fwm");
  Sections sections = sections_of(bytes);
  std::reverse(sections.begin(), sections.end());
  CHECK((model_bytes(parse_model(file_with(sections))) == bytes));
}

TEST_CASE("a section that is absent, repeated or unknown is damage") {
  const Sections whole = sections_of(read_file(released_models / "rule.fwm"));
  check_refusal([&] { parse_model(file_with({whole.begin() + 1, whole.end()})); }, {"damaged"});
  for (const char* name : {"scale", "steps"}) {
    Sections more = whole;
    more.emplace_back(name, whole[3].second);
    check_refusal([&] { parse_model(file_with(more)); }, {"damaged"});
  }
}
