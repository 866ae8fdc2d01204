#include "saved/format_2.hpp"

#include <map>

#include "saved/format_1.hpp"
#include "saved/format_1_layout.hpp"

namespace foldwise::format_2 {
namespace {

struct StoredCoding {
  std::vector<std::int64_t> codes;
  std::int64_t other;
  std::int64_t count;
  static auto members(auto& self) { return std::tie(self.codes, self.other, self.count); }
};

/// What the model takes as it is. Unscaled numbers need no mention, since the section `scale` can hold 0 and 1.
struct StoredInput {
  static constexpr const char* name = "input";
  bool keeps_gaps;
  std::vector<StoredCoding> codings;
  static auto members(auto& self) { return std::tie(self.keeps_gaps, self.codings); }
};

/// Whether the model, and the loss of the rule, are components that were bundled after 1.0.
struct StoredOrigin {
  static constexpr const char* name = "origin";
  bool model;
  bool rule;
  static auto members(auto& self) { return std::tie(self.model, self.rule); }
};

using Sections = std::map<std::string, std::string>;

Sections sections_by_name(std::string_view bytes) {
  Sections sections;
  for (ByteReader in(bytes); in.remaining() > 0;) {
    std::string name = in.read_text();
    ByteReader::require(sections.emplace(std::move(name), in.read_text()).second);
  }
  return sections;
}

template <class Section>
void put_section(ByteWriter& out, const Section& section) {
  ByteWriter content;
  format_1::put(content, section);
  out.write(std::string_view(Section::name));
  out.write(content.bytes());
}

/// Removes it from `sections`. One that is absent reads as all zeros.
template <class Section>
Section take_section(Sections& sections) {
  Section section{};
  if (const auto found = sections.extract(Section::name)) {
    ByteReader in(found.mapped());
    format_1::get(in, section);
    ByteReader::require(in.remaining() == 0);
  }
  return section;
}

ModelFile take_sections_of_format_1(Sections& sections) {
  ByteWriter out;
  const format_1::StoredModel layout{};
  format_1::StoredModel::for_each_section(layout, [&](const std::string& name, const auto&... /*members*/) {
    const auto found = sections.extract(name);
    ByteReader::require(!found.empty());
    out.write(name);
    out.write(found.mapped());
  });
  return format_1::read(out.bytes());
}

}  // namespace

std::string further_sections(const ModelFile& file) {
  ByteWriter out;
  const Preprocessing& steps = file.state.preprocessing;
  if (steps.keeps_gaps || !steps.codings.empty()) {
    StoredInput input{steps.keeps_gaps, {}};
    for (const Preprocessing::Coding& one : steps.codings) input.codings.push_back({one.codes, one.other, one.count});
    put_section(out, input);
  }
  if (file.model_bundled_after_1_0 || file.rule_bundled_after_1_0)
    put_section(out, StoredOrigin{file.model_bundled_after_1_0, file.rule_bundled_after_1_0});
  return std::move(out).bytes();
}

ModelFile read(std::string_view sections) {
  Sections left = sections_by_name(sections);
  ModelFile file = take_sections_of_format_1(left);

  const auto input = take_section<StoredInput>(left);
  Preprocessing& steps = file.state.preprocessing;
  steps.keeps_gaps = input.keeps_gaps;
  for (const StoredCoding& one : input.codings) steps.codings.push_back({one.codes, one.other, one.count});

  const auto origin = take_section<StoredOrigin>(left);
  file.model_bundled_after_1_0 = origin.model;
  file.rule_bundled_after_1_0 = origin.rule;

  if (!left.empty()) throw UnknownSection{left.begin()->first};
  return file;
}

}  // namespace foldwise::format_2
