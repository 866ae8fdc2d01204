// The host keeps no list of other tools' names. It finds them in the components' own names and summaries, so that a
// plugin's components are suggested as the bundled ones are.
#include "registry/unknown_component.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Phrase = std::vector<std::string>;

/// "RandomForest", "random_forest" and "Random forest" all give {"random", "forest"}.
Phrase phrase_of(std::string_view text) {
  Phrase words;
  unsigned char previous = ' ';
  for (const unsigned char letter : text) {
    if (std::isalnum(letter) != 0) {
      if (std::isalnum(previous) == 0 || (std::islower(previous) != 0 && std::isupper(letter) != 0))
        words.emplace_back();
      words.back() += static_cast<char>(std::tolower(letter));
    }
    previous = letter;
  }
  return words;
}

std::string run_together(const Phrase& words) { return std::accumulate(words.begin(), words.end(), std::string()); }

/// Whether consecutive words of `whole` spell `part`. The gaps between them do not count, so "log loss" has "logloss".
bool has_phrase(const Phrase& whole, const Phrase& part) {
  const std::string wanted = run_together(part);
  for (auto first = whole.begin(); first != whole.end(); ++first) {
    std::string found;
    for (auto next = first; next != whole.end() && found.size() < wanted.size(); ++next) found += *next;
    if (!found.empty() && found == wanted) return true;
  }
  return false;
}

/// As "rf" does for "Random forest". A loss is averaged over the rows, so "mae" also abbreviates "Absolute error".
bool abbreviates_summary(const Phrase& typed, const Component& component) {
  std::string initials;
  for (const std::string& word : phrase_of(component.description().summary)) initials += word.front();
  const std::string letters = run_together(typed);
  return initials.size() > 1 && (letters == initials || (component.kind() == "loss" && letters == 'm' + initials));
}

bool includes_summary(const Phrase& typed, const Component& component) {
  return has_phrase(typed, phrase_of(component.description().summary));
}

bool includes_name(const Phrase& typed, const Component& component) {
  return has_phrase(typed, phrase_of(component.name()));
}

bool occurs_in_summary(const Phrase& typed, const Component& component) {
  return has_phrase(phrase_of(component.description().summary), typed);
}

/// Suggests the components that `fit` the typed name. More than two would say too little.
std::string suggestion(const std::list<Component>& components, std::string_view kind, std::string_view name,
                       bool (*fit)(const Phrase&, const Component&)) {
  const Phrase typed = phrase_of(name);
  std::vector<std::string> names;
  for (const Component& component : components) {
    if (component.kind() == kind && fit(typed, component)) names.push_back(component.name());
  }
  return names.empty() || names.size() > 2 ? "" : fmt::format("Did you mean {}? ", listing(names, "or"));
}

std::string namesake_of_another_kind(const std::list<Component>& components, std::string_view name) {
  const auto namesake = std::ranges::find(components, name, &Component::name);
  if (namesake == components.end()) return {};
  const auto* const option = std::ranges::find(option_table, std::string_view(namesake->kind()), &Option::components);
  if (option == std::end(option_table)) return {};
  return fmt::format("The {} of that name goes in {}.", namesake->kind(), mention(*option));
}

}  // namespace

std::string unknown_component(const std::list<Component>& components, std::string_view kind, std::string_view name) {
  std::vector<std::string> names;
  for (const Component& component : components) {
    if (component.kind() == kind) names.push_back(component.name());
  }
  if (names.empty()) return unknown_name(kind, name, names);
  std::sort(names.begin(), names.end());
  // The surest sign comes first. An abbreviation is so short that it is often one letter away from an unrelated name.
  std::string hints = suggestion(components, kind, name, abbreviates_summary);
  if (hints.empty()) hints = did_you_mean(name, names);
  for (const auto fit : {includes_summary, includes_name, occurs_in_summary}) {
    if (hints.empty()) hints = suggestion(components, kind, name, fit);
  }
  hints += namesake_of_another_kind(components, name);
  return fmt::format("unknown {} {}. {}\nChoose from {}.", kind, in_quotes(name), trim(hints), listing(names, "or"));
}

}  // namespace foldwise
