// Any bytes, as a file and as its own test file, give a data set or a refusal.
#include <sys/mman.h>
#include <unistd.h>

#include <foldwise/errors.hpp>
#include <foldwise/host/dataset.hpp>

#include "system/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace foldwise;
  const Descriptor file(memfd_create("input", 0));
  write_all(file.get(), {bytes, size});
  const std::string path = "/proc/self/fd/" + std::to_string(file.get());
  // Delimited text also goes through the detection of the format.
  const ReadOptions options{.format = std::string_view(FORMAT).starts_with('c') ? "" : FORMAT, .jobs = 1};
  try {
    inspect(path, options);
    Dataset::read(path, {.target = "1", .time = size % 3 == 0 ? "2" : ""}, options, path);
  } catch (const InvalidInput&) {
    return 0;
  }
  return 0;
}
