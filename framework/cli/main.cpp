#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "cli/completion.hpp"
#include "cli/invocation.hpp"
#include "cli/manual_page.hpp"
#include "cli/operands.hpp"
#include "options/messages.hpp"
#include "text/names.hpp"
#include "text/terminal.hpp"
#include "text/words.hpp"

namespace foldwise::cli {
namespace {

using Words = std::vector<std::string>;

std::vector<Command> all_commands() {
  std::vector<Command> commands{compare_command(), explain_command(),  tune_command(),   fit_command(),
                                predict_command(), split_command(),    assess_command(), rank_command(),
                                curve_command(),   simulate_command(), bound_command(),  shatter_command(),
                                inspect_command()};
  for (const Command& command : plugin_commands()) commands.push_back(command);
  return commands;
}

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "Foldwise: which model, and how wrong will it be on new data?\n\nUsage: foldwise COMMAND ... [OPTIONS]\n\n";
  for (const Command& command : commands) text += wrapped(fmt::format("  {:<17}", command.name), command.summary);
  return text + "\nStart with: foldwise compare DATA.csv --target COLUMN\nEach command takes --help.\n";
}

std::string help_of(const Command& command) {
  return fmt::format("Usage: foldwise {} {} [OPTIONS]\n\n{}\nExample: foldwise {} {}\n{}", command.name,
                     command.operands, wrapped("", command.summary), command.name, command.example,
                     help_text(command.taker));
}

/// Finds the command that `words` start with, and removes its name, of one word or two, from them.
const Command& take_command(const std::vector<Command>& commands, Words& words) {
  std::string name = words.front();
  words.erase(words.begin());
  const auto begins_so = [&](const Command& command) { return std::string_view(command.name).starts_with(name + ' '); };
  if (!words.empty() && std::any_of(commands.begin(), commands.end(), begins_so)) {
    name += ' ' + words.front();
    words.erase(words.begin());
  }
  Words names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw InvalidInput(unknown_name("command", name, names));
}

/// Under mpirun, only the MPI executor makes the ranks share one study. One who names another executor means it.
void warn_if_every_rank_runs_alone(const Command& command, const Arguments& arguments) {
  if (arguments.has("executor") || std::ranges::count(options_of(command.taker), "executor", &Option::name) == 0)
    return;
  for (const auto& [rank_name, size_name] :
       {std::pair("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"), std::pair("PMI_RANK", "PMI_SIZE")}) {
    const char* rank = std::getenv(rank_name);
    const char* size = std::getenv(size_name);
    if (rank == nullptr || size == nullptr || std::string_view(rank) != "0" || std::string_view(size) == "1") continue;
    tell("warning", fmt::format("Each of the {} MPI ranks runs the whole study on its own. To share one study among "
                                "them, pass --executor mpi. If this is meant, pass --executor auto.",
                                size));
    return;
  }
}

/// Returns the text that was asked for, if it was help, the version or the manual page.
std::optional<std::string> information(const std::vector<Command>& commands, Words words) {
  if (words.front() == "--version") return "foldwise " + version() + '\n';
  if (words.front() == "manual-page") return manual_page(commands);
  const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
  const bool by_name = words.front() == "help";
  if (by_name) words.erase(words.begin());
  if (std::erase_if(words, is_help) == 0 && !by_name) return std::nullopt;
  return words.empty() || words == Words{"plugin"} ? overview(commands) : help_of(take_command(commands, words));
}

/// `job` outlives any exception, so that the message is out before the other ranks are stopped.
int run(Words words, std::optional<MpiJob>& job) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    write_all(STDERR_FILENO, overview(commands));
    return 2;
  }
  if (words.front() == "complete") {
    for (const std::string& offer : completions(commands, {words.begin() + 1, words.end()})) print(offer + '\n');
    return 0;
  }
  if (const std::optional<std::string> text = information(commands, words)) {
    print(*text);
    return 0;
  }
  const Command& command = take_command(commands, words);
  const Arguments arguments(words, command);
  std::string command_line = std::string("foldwise ") + command.name;
  for (const std::string& word : arguments.spelled_out()) command_line += ' ' + as_argument(word);
  Invocation invocation(arguments, command_line);
  require_operands(command, arguments.operands());
  warn_if_every_rank_runs_alone(command, arguments);
  if (!invocation.options().out.empty()) std::signal(SIGPIPE, SIG_IGN);

  // Whoever started this program may have ignored SIGCHLD, which would throw away the statuses of its workers.
  std::signal(SIGCHLD, SIG_DFL);
  Registry::report_crashes();

  if (invocation.options().study.run.executor == Executor::mpi) {
    // Before MPI starts threads, since loading the plugins sets the environment.
    const Registry& registry = invocation.registry();
    if (!job.emplace().is_rank_zero()) {
      job->serve(registry);
      return 0;
    }
  }
  return command.run(invocation);
}

int status_after(const std::function<int()>& work) {
  try {
    return work();
  } catch (const InvalidInput& error) {
    tell("error", spelled(error.what()));
    return 2;
  } catch (const Cancelled&) {
    tell("interrupted", "with --out, the same command goes on from here.");
    return 130;
  } catch (const std::bad_alloc&) {
    tell("error", "out of memory. Lower --jobs, or take fewer rows or columns.");
  } catch (const std::exception& error) {
    tell("error", error.what());
  }
  return 1;
}

}  // namespace
}  // namespace foldwise::cli

int main(int count, char** arguments) {
  using namespace foldwise;
  std::optional<MpiJob> job;
  const int status = cli::status_after([&] { return cli::run({arguments + 1, arguments + count}, job); });
  if (job) job->set_exit_status(status);
  return status;
}
