#include "text/spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "text/words.hpp"

namespace foldwise {

std::vector<std::string_view> cut_unescaped(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == separator) {
      parts.push_back(text.substr(start, at - start));
      start = at + 1;
    }
  }
  parts.push_back(text.substr(start));
  return parts;
}

std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    plain += text[at];
  }
  return plain;
}

Spec parse_spec(std::string_view text) {
  const std::vector<std::string_view> parts = cut_unescaped(text, ':');
  Spec spec{.name = unescape(trim(parts.front()))};
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const std::size_t equals = cut_unescaped(part, '=').front().size();
    if (equals == 0 || equals + 1 >= part.size()) {
      throw InvalidInput(fmt::format("in {}, {} is not of the form key=value.", in_quotes(text), in_quotes(part)));
    }
    const std::string key = unescape(trim(part.substr(0, equals)));
    const auto same = [&](const Spec::Assignment& earlier) { return earlier.key == key; };
    if (std::any_of(spec.assignments.begin(), spec.assignments.end(), same)) {
      throw InvalidInput(
          fmt::format("{0} sets {1} twice. To try several values, write {1}=1,2.", in_quotes(text), key));
    }
    if (key == "label") {
      spec.label = unescape(part.substr(equals + 1));
    } else {
      spec.assignments.push_back({key, std::string(part.substr(equals + 1))});
    }
  }
  return spec;
}

std::string name_among(const std::string& spec, const std::vector<std::string>& specs) {
  const std::string name = parse_spec(spec).name;
  const auto is_namesake = [&](const std::string& other) { return other != spec && parse_spec(other).name == name; };
  return std::any_of(specs.begin(), specs.end(), is_namesake) ? spec : name;
}

std::string Spec::values_of(std::string_view key) const {
  for (const Assignment& assignment : assignments) {
    if (assignment.key == key) return assignment.values;
  }
  return {};
}

std::string Spec::text() const {
  std::string spec = name;
  for (const auto& [key, values] : assignments) spec += ':' + key + '=' + values;
  return spec;
}

}  // namespace foldwise
