#include "registry/loaded_code.hpp"

#include "registry/library.hpp"
#include "support/components.hpp"
#include "support/scratch.hpp"

using namespace foldwise;
using namespace foldwise::testing;

TEST_CASE("a plugin is known by the code that was loaded, whatever becomes of its file") {
  const Scratch scratch;
  const std::filesystem::path losses = instance("loss", "squared").component().library();
  for (const char* name : {"kept.so", "replaced.so"}) {
    copy_file(losses, scratch.path(name));
    load_plugin(scratch.path(name));
  }
  copy_file(instance("splitter", "kfold").component().library(), scratch.path("next.so"));
  rename(scratch.path("next.so"), scratch.path("replaced.so"));

  CHECK(code_digest(scratch.path("replaced.so")) == code_digest(scratch.path("kept.so")));
  CHECK(code_digest(scratch.path("replaced.so")) != code_digest(instance("splitter", "kfold").component().library()));
  CHECK_NOTHROW(require_unchanged(scratch.path("kept.so"), true));
  check_refusal([&] { require_unchanged(scratch.path("replaced.so"), false); }, {"replaced.so has changed"});
}
