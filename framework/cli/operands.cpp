#include "cli/operands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/host/saved_model.hpp>

#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise::cli {
namespace {

/// An option with one dash, such as -target, is read as an operand.
void refuse_single_dash(const Command& command, const std::string& word) {
  if (!word.starts_with('-')) return;
  const std::string name = split_at(word, '=').front().substr(1);
  if (std::ranges::count(options_of(command.taker), name, &Option::name) > 0)
    throw InvalidInput(fmt::format("an option takes two dashes. Write --{0} in place of -{0}.", name));
}

void require_operand_count(const Command& command, std::span<const std::string> wanted,
                           std::span<const std::string> given) {
  const std::string usage = fmt::format("Usage: foldwise {} {} [OPTIONS]", command.name, command.operands);
  if (given.size() < wanted.size()) throw InvalidInput(fmt::format("{} is missing.\n{}", wanted[given.size()], usage));
  if (given.size() == wanted.size() || std::string_view(command.operands).ends_with("...")) return;
  for (const std::string& word : given) refuse_single_dash(command, word);
  throw InvalidInput(
      fmt::format("{} is one word too many. A name with blanks needs quotes, as in 'Sale price'. A list takes commas "
                  "and no blanks, and an option such as --model repeats.\n{}",
                  in_quotes(given[wanted.size()]), usage));
}

void refuse_out_folder(const std::string& operand) {
  const std::filesystem::path model = std::filesystem::path(operand) / "model.fwm";
  if (SavedModel::is_model_file(model))
    throw InvalidInput(
        fmt::format("{} is a folder. For the model in it, pass {}", operand, as_argument(model.string())));
}

}  // namespace

void require_operands(const Command& command, const std::vector<std::string>& given) {
  const std::vector<std::string> wanted =
      *command.operands == 0 ? std::vector<std::string>() : split_at(command.operands, ' ');
  require_operand_count(command, wanted, given);
  for (std::size_t place = 0; place < wanted.size(); ++place) {
    if (wanted[place] == "MODEL" || command.taker == taker::inspect) refuse_out_folder(given[place]);
  }
}

}  // namespace foldwise::cli
