#include <fstream>

#include "framework/own_model.hpp"
#include "registry/catalog.hpp"
#include "registry/reserved_names.hpp"
#include "support/scratch.hpp"

using namespace foldwise;
using namespace foldwise::testing;

TEST_CASE("an outside component shadows one that was bundled after 1.0, whichever is loaded first") {
  for (const bool bundled_first : {true, false}) {
    Catalog catalog;
    catalog.add(bridge::plugin_of<OwnModel<0, 1>>(), bundled_first);
    const Component* first = catalog.find("model", "own");
    catalog.add(bridge::plugin_of<OwnModel<0, 2>>(), !bundled_first);
    const Component* winner = catalog.find("model", "own");
    CHECK(!winner->bundled());
    CHECK(catalog.components().size() == 1);
    CHECK(catalog.notes_on_shadowing({&winner, 1}).size() == 1);
    CHECK(catalog.find_for_saved("model", "own", bundled_first) == first);
    check_refusal([&] { catalog.add(bridge::plugin_of<OwnModel<0, 3>>()); }, {"own is taken"});
  }
}

TEST_CASE("the reserved names are those that release 1.0 listed") {
  std::ifstream surface(SOURCE_FOLDER "tests/compatibility/1.0/surface.txt");
  const std::string start = "parameters of ";
  Index count = 0;
  for (std::string line; std::getline(surface, line);) {
    if (!line.starts_with(start)) continue;
    const std::size_t slash = line.find('/');
    CHECK_MESSAGE(is_reserved_name(line.substr(start.size(), slash - start.size()),
                                   line.substr(slash + 1, line.find(':') - slash - 1)),
                  line);
    ++count;
  }
  CHECK(count == 80);
  CHECK(!is_reserved_name("loss", "pinball"));
  CHECK(!is_reserved_name("loss", "ridge"));
}
