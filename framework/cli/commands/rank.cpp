#include "cli/invocation.hpp"

namespace foldwise::cli {
namespace {

int run_rank(Invocation& invocation) {
  std::vector<Standing> standings;
  for (const std::filesystem::path file : invocation.arguments().operands()) {
    std::error_code ignored;
    standings.push_back(read_standing(std::filesystem::is_directory(file, ignored) ? file / "result.json" : file));
  }
  const RankResult result = rank(standings, invocation.options().study.level);
  invocation.out_folder();
  return invocation.deliver(result, result.warnings);
}

}  // namespace

Command rank_command() {
  return {"rank",
          "RESULT.json...",
          "Rank models over several data sets, by Friedman's and Nemenyi's tests.",
          "a/result.json b/result.json c/result.json",
          taker::rank,
          run_rank};
}

}  // namespace foldwise::cli
