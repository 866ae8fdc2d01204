#include "cli/completion.hpp"

#include <foldwise/host/registry.hpp>
#include <set>

#include "text/words.hpp"

namespace foldwise::cli {
namespace {

using Words = std::vector<std::string>;

/// The names of the components of that kind, including those of any --plugin on the line.
Words component_names(std::string_view kind, const Words& before) {
  RegistryOptions options{.user_plugins = true, .pin_blas = true};
  for (std::size_t at = 0; at + 1 < before.size(); ++at) {
    if (before[at] == "--plugin") options.plugins.emplace_back(before[at + 1]);
  }
  Words names;
  for (const ComponentInfo& component : kind.empty() ? std::vector<ComponentInfo>() : Registry(options).components()) {
    if (kind == any_kind || component.kind == kind) names.push_back(component.description.name);
  }
  return names;
}

/// `before` are the words between the command's name and the word that is being typed.
Words offers_of(const Command& command, const Words& before, std::string_view begun) {
  Words flags;
  for (const Option* option : options_of(command.taker)) {
    const std::string& flag = flags.emplace_back("--" + std::string(option->name));
    if (before.empty() || before.back() != flag || option->value.empty()) continue;
    Words values = words_of(*option);
    for (std::string& name : component_names(option->components, before)) values.push_back(std::move(name));
    return values;
  }
  if (begun.starts_with('-')) return flags;
  return component_names(before.empty() ? command.operand_kind : "", before);
}

Words offers_after(const std::vector<Command>& commands, const Words& before, std::string_view begun) {
  Words offers;
  for (const Command& command : commands) {
    const Words name = split_at(command.name, ' ');
    const auto [rest_of_name, rest] = std::mismatch(name.begin(), name.end(), before.begin(), before.end());
    if (rest_of_name == name.end()) return offers_of(command, {rest, before.end()}, begun);
    if (rest == before.end()) offers.push_back(*rest_of_name);
  }
  return offers;
}

}  // namespace

Words completions(const std::vector<Command>& commands, Words words) {
  // Bash makes a word of the = in --model=knn.
  const std::string begun = words.empty() || words.back() == "=" ? "" : words.back();
  if (!words.empty()) words.pop_back();
  std::erase(words, "=");
  std::set<std::string> fitting;
  for (const std::string& offer : offers_after(commands, words, begun)) {
    if (offer.starts_with(begun)) fitting.insert(offer);
  }
  return {fitting.begin(), fitting.end()};
}

}  // namespace foldwise::cli
