#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_split(Invocation& invocation) {
  const Registry& registry = invocation.registry();
  const SplitListing listing = list_splits(registry, invocation.dataset(), invocation.study_options());
  for (const std::string& note : listing.run.notes) invocation.note(note);
  for (const std::string& warning : listing.warnings) tell("warning", warning);
  write_splits_csv(listing, [](std::string_view lines) { print(lines); });
  return 0;
}

}  // namespace

Command split_command() {
  return {"split",
          "DATA",
          "Print, as CSV, the outer splits that compare would use with the same options.",
          "wdbc.csv --target diagnosis > splits.csv",
          taker::split,
          run_split};
}

}  // namespace foldwise::cli
