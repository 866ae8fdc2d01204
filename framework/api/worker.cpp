// What foldwise-worker does. It is in the library so that a worker runs the very code that the host would.
#include <unistd.h>

#include <cstdio>
#include <foldwise/host/export.hpp>
#include <string>
#include <vector>

#include "engine/workers.hpp"
#include "system/blas.hpp"
#include "system/process.hpp"
#include "validator/probe.hpp"
#include "validator/validator.hpp"

extern "C" FOLDWISE_API int foldwise_worker_main(int count, char** arguments) {
  using namespace foldwise;
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const bool serves = words.size() == 1 && words[0] == "serve";
  const bool probes = words.size() == 2 && words[0] == "probe";
  if (!serves && !probes && !(words.size() == 3 && words[0] == "check")) {
    std::fputs("foldwise-worker is started by Foldwise itself. Run foldwise instead.\n", stderr);
    return 2;
  }
  bind_to_parent();
  pin_blas();
  const OneOpenMpThread for_good;
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // What a plugin prints should not be lost when the worker is killed.
  return serves ? serve_parent() : probes ? answer_probe(words[1]) : answer_checks(words[1], std::stoll(words[2]));
}
