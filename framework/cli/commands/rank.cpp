#include "cli/invocation.hpp"
#include "cli/options.hpp"

namespace foldwise::cli {
namespace {

int run_rank(Invocation& invocation) {
  std::vector<Standing> standings;
  for (const std::filesystem::path file : invocation.arguments().operands()) {
    std::error_code ignored;
    standings.push_back(read_standing(std::filesystem::is_directory(file, ignored) ? file / "result.json" : file));
  }
  const RankResult result = rank(standings, invocation.arguments().real("level", RankResult().level));
  invocation.out_folder();
  return invocation.deliver(result, result.warnings);
}

}  // namespace

Command rank_command() {
  return {"rank",
          "RESULT.json...",
          "Rank models over several data sets, by Friedman's and Nemenyi's tests.",
          "a/result.json b/result.json c/result.json",
          {method_options({"level"}), run_options({"out", "json", "config", "quiet"})},
          run_rank};
}

}  // namespace foldwise::cli
