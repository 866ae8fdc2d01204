// The bytes of model format 1. Never change this file: users' saved models depend on every line of it.
//
// A number is little-endian, and a flag is one byte. A text or a list follows its 64-bit length. An optional value
// follows a flag. A struct is its members in order. The file is a series of sections, each a name and a text with its
// content.
#pragma once

#include <foldwise/bytes.hpp>
#include <optional>
#include <tuple>

namespace foldwise::format_1 {

using Text = std::string;
using Texts = std::vector<Text>;
using Reals = std::vector<double>;

struct StoredFeature {
  Text name;
  bool categorical;
  Texts levels;
  Text unit;
  bool has_gaps;
  static auto members(auto& self) {
    return std::tie(self.name, self.categorical, self.levels, self.unit, self.has_gaps);
  }
};

struct StoredForm {
  Text format;
  bool header;
  char delimiter;
  char decimal;
  Texts names;
  std::int64_t target;
  Texts missing_words;
  static auto members(auto& self) {
    return std::tie(self.format, self.header, self.delimiter, self.decimal, self.names, self.target,
                    self.missing_words);
  }
};

struct StoredOneHot {
  std::vector<std::int64_t> columns;
  std::int64_t other;
  std::int64_t width;
  static auto members(auto& self) { return std::tie(self.columns, self.other, self.width); }
};

struct StoredValue {
  Text name;
  double number;
  Text text;
  Text content;
  static auto members(auto& self) { return std::tie(self.name, self.number, self.text, self.content); }
};

struct StoredComponent {
  Text name;
  std::vector<StoredValue> setting;
  static auto members(auto& self) { return std::tie(self.name, self.setting); }
};

struct StoredModel {
  std::vector<StoredFeature> features;
  Text target;
  Texts classes;
  StoredForm form;
  Reals fills;
  std::vector<StoredOneHot> one_hots;
  Reals offsets;
  Reals scales;
  StoredComponent model;
  bool gives_scores;
  bool gives_probabilities;
  std::int64_t state_version;
  Text state;
  double threshold;
  std::optional<StoredComponent> rule;
  Reals class_shares;

  /// Calls visit(name, members...) for each section, in the order in which they are written.
  static void for_each_section(auto& self, const auto& visit) {
    visit("schema", self.features, self.target, self.classes, self.form);
    visit("impute", self.fills);
    visit("encode", self.one_hots);
    visit("scale", self.offsets, self.scales);
    visit("model", self.model, self.gives_scores, self.gives_probabilities, self.state_version, self.state);
    visit("decide", self.threshold, self.rule, self.class_shares);
  }
};

template <class T>
void put(ByteWriter& out, const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    out.write<std::uint8_t>(value ? 1 : 0);
  } else if constexpr (Number<T> || std::is_same_v<T, Text>) {
    out.write(value);
  } else if constexpr (requires { T::members(value); }) {
    std::apply([&](const auto&... members) { (put(out, members), ...); }, T::members(value));
  } else if constexpr (requires { value.has_value(); }) {
    put(out, value.has_value());
    if (value) put(out, *value);
  } else {
    out.write<std::int64_t>(std::ssize(value));
    for (const auto& item : value) put(out, item);
  }
}

template <class T>
void get(ByteReader& in, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = in.read<std::uint8_t>() != 0;
  } else if constexpr (Number<T>) {
    value = in.read<T>();
  } else if constexpr (std::is_same_v<T, Text>) {
    value = in.read_text();
  } else if constexpr (requires { T::members(value); }) {
    std::apply([&](auto&... members) { (get(in, members), ...); }, T::members(value));
  } else if constexpr (requires { value.has_value(); }) {
    if (in.read<std::uint8_t>() != 0) get(in, value.emplace());
  } else {
    // Every item takes a byte at least, so a false length runs out of bytes before it runs out of memory.
    for (auto left = in.read<std::int64_t>(); left > 0; --left) get(in, value.emplace_back());
  }
}

}  // namespace foldwise::format_1
