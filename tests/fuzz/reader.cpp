// Any bytes, as a file and as its own test file, give a data set or a refusal.
#include <magic.h>
#include <oneapi/tbb/global_control.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "data/assembly.hpp"
#include "data/inspect.hpp"
#include "system/files.hpp"

/// This stands in for libmagic, which is not under test and takes longer over a small file than all the reading does.
extern "C" const char* magic_buffer(magic_t /*magic*/, const void* bytes, std::size_t size) {
  return size > 0 && *static_cast<const char*>(bytes) == '\x7F' ? "binary" : "text/plain";
}

namespace {

using namespace foldwise;

/// A few bytes such as 99999:1 make a table of that many columns, which is slow and reaches no further code. Longer
/// indices pass, since they are refused.
bool has_large_index(std::string_view text) {
  Index digits = 0;
  return std::any_of(text.begin(), text.end(), [&](char letter) {
    const bool large = letter == ':' && digits >= 3 && digits <= 7;
    digits = letter >= '0' && letter <= '9' ? digits + (digits > 0 || letter != '0' ? 1 : 0) : 0;
    return large;
  });
}

/// Each run does one thing with the file, which its size chooses.
void read_in_one_way(const std::string& path, std::size_t choice) {
  // Delimited text also goes through the detection of the format.
  const ReadOptions options{.format = std::string_view(FORMAT) == "csv" ? "" : FORMAT, .na_only = choice % 7 == 0};
  const TestSourceOpener as_test = [&](const TableForm& form) {
    return open_table(path, options, Reading::whole, form);
  };
  std::unique_ptr<TableSource> source = open_table(path, options, choice % 5 == 0 ? Reading::pieces : Reading::whole);
  if (choice % 5 < 2) {
    inspect_source(*source);
  } else {
    assemble(std::move(source), {.target = "1", .time = choice % 5 == 2 ? "2" : ""}, options,
             choice % 5 == 3 ? as_test : nullptr);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  static const Descriptor file(memfd_create("input", 0));
  static const std::string path = "/proc/self/fd/" + std::to_string(file.get());
  if (has_large_index({bytes, size})) return 0;
  if (ftruncate(file.get(), 0) != 0 || pwrite(file.get(), bytes, size, 0) < 0) std::abort();
  try {
    read_in_one_way(path, size);
  } catch (const InvalidInput&) {
    return 0;
  }
  return 0;
}
