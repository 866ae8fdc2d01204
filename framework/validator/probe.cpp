#include "validator/probe.hpp"

#include <fmt/core.h>

#include "registry/catalog.hpp"
#include "registry/library.hpp"
#include "system/process.hpp"

namespace foldwise {

void probe_library(const std::filesystem::path& library) {
  Process child(worker_program(), {"probe", library.string()});
  if (child.receive_within(30)) return;
  throw InvalidInput(
      fmt::format("cannot load the plugin {}: it {} while being opened", library.string(), child.finish()));
}

int answer_probe(const std::filesystem::path& library) {
  try {
    Catalog().load(library, false);
  } catch (const InvalidInput& error) {
    return send_message(child_channel, error.what()) ? 0 : 1;
  }
  return send_message(child_channel, "") ? 0 : 1;
}

}  // namespace foldwise
