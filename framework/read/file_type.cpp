#include "read/file_type.hpp"

#include <fmt/core.h>
#include <magic.h>

#include <foldwise/errors.hpp>
#include <memory>
#include <mutex>

#include "text/words.hpp"

namespace foldwise {
namespace {

/// What libmagic says of those bytes, in the form that `flags` ask for.
std::string identify(std::string_view bytes, int flags) {
  // Loading its database is not thread-safe.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  static const std::unique_ptr<magic_set, void (*)(magic_t)> magic(magic_open(MAGIC_NONE), magic_close);
  static const bool loaded = magic && magic_load(magic.get(), nullptr) == 0;
  if (!loaded) throw Failure("libmagic cannot load its database of file types. Install the package libmagic-mgc.");
  magic_setflags(magic.get(), flags);
  const char* answer = magic_buffer(magic.get(), bytes.data(), bytes.size());
  return answer != nullptr ? answer : "";
}

}  // namespace

bool is_text(std::string_view start) { return identify(start.substr(0, 4096), MAGIC_MIME_ENCODING) != "binary"; }

void require_text_file(std::string_view start) {
  // libmagic's formats for text are ignored, except for XML and PDF. A table may resemble many of them: the header "P1
  // P2" passes for a bitmap.
  const bool binary = !is_text(start);
  const std::string type = identify(start.substr(0, 64), MAGIC_MIME_TYPE);
  if (start.empty() || (!binary && type != "text/xml" && type != "application/pdf")) return;

  // libmagic says "data" for anything that it does not know, even text with one control character.
  const std::string description = identify(start.substr(0, 65'536), MAGIC_NONE);
  if (description == "data") return;
  const std::string extension = identify(start.substr(0, 65'536), MAGIC_EXTENSION);
  throw InvalidInput(fmt::format("it is not a table in text, but {}{}. Save it as CSV{}.",
                                 trim(split_at(description, ',').front()),
                                 extension == "???" ? "" : " (" + split_at(extension, '/').front() + ")",
                                 description.find("Parquet") != std::string::npos
                                     ? ", or read it in Python and pass the frame to the package foldwise"
                                     : ""));
}

}  // namespace foldwise
