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

/// A feature of free text or of dates. The rest is as in DateForm.
struct StoredContent {
  std::int64_t feature;
  bool is_date;
  format_1::Text order;
  format_1::Text format;
  std::int32_t first_year;
  static auto members(auto& self) {
    return std::tie(self.feature, self.is_date, self.order, self.format, self.first_year);
  }
};

struct StoredContents {
  static constexpr const char* name = "contents";
  std::vector<StoredContent> features;
  static auto members(auto& self) { return std::tie(self.features); }
};

struct StoredSide {
  format_1::Text key;
  format_1::StoredFeature column;
  static auto members(auto& self) { return std::tie(self.key, self.column); }
};

struct StoredSides {
  static constexpr const char* name = "sides";
  std::vector<StoredSide> sides;
  StoredContents contents;  ///< Of the side columns that hold dates.
  static auto members(auto& self) { return std::tie(self.sides, self.contents); }
};

/// As StepState. The scale of a constant feature is infinite here.
struct StoredStep {
  format_1::StoredComponent component;
  bool bundled;
  std::vector<std::int64_t> given;
  std::int64_t made;
  format_1::Reals fills;
  std::vector<format_1::StoredOneHot> one_hots;
  format_1::Reals offsets;
  format_1::Reals scales;
  StoredInput input;
  std::int64_t state_version;
  format_1::Text state;
  static auto members(auto& self) {
    return std::tie(self.component, self.bundled, self.given, self.made, self.fills, self.one_hots, self.offsets,
                    self.scales, self.input, self.state_version, self.state);
  }
};

/// With this section, `impute`, `encode`, `scale` and `input` are of the features that the last step leaves.
struct StoredSteps {
  static constexpr const char* name = "steps";
  std::vector<StoredStep> steps;
  static auto members(auto& self) { return std::tie(self.steps); }
};

/// `sections` are those of a whole model, whose features, classes and form are left empty, since the blend's apply.
struct StoredMember {
  format_1::Text label;
  double weight;
  format_1::Text sections;
  static auto members(auto& self) { return std::tie(self.label, self.weight, self.sections); }
};

/// With this section the model is a blend, and `impute`, `encode`, `scale` and the model's state are empty.
struct StoredMembers {
  static constexpr const char* name = "members";
  std::vector<StoredMember> models;
  static auto members(auto& self) { return std::tie(self.models); }
};

/// As FeatureRange.
struct StoredRange {
  double gap_share;
  double low;
  double high;
  double mean;
  double low_tail;
  double high_tail;
  double magnitude;
  double magnitude_deviation;
  std::int64_t nonzero;
  static auto members(auto& self) {
    return std::tie(self.gap_share, self.low, self.high, self.mean, self.low_tail, self.high_tail, self.magnitude,
                    self.magnitude_deviation, self.nonzero);
  }
};

struct StoredTraining {
  static constexpr const char* name = "training";
  format_1::Text release;
  std::int64_t rows;
  std::vector<StoredRange> ranges;
  static auto members(auto& self) { return std::tie(self.release, self.rows, self.ranges); }
};

struct StoredEstimate {
  static constexpr const char* name = "estimate";
  format_1::Text loss;
  std::uint64_t loss_capabilities;
  double error;
  double low;
  double high;
  double level;
  format_1::Text split;
  static auto members(auto& self) {
    return std::tie(self.loss, self.loss_capabilities, self.error, self.low, self.high, self.level, self.split);
  }
};

/// As Calibration.
struct StoredConformal {
  static constexpr const char* name = "conformal";
  std::int64_t rows;
  double effective_rows;
  format_1::Reals scores;
  format_1::Reals shares;
  format_1::Reals knots;
  format_1::Reals spreads;
  double floor;
  static auto members(auto& self) {
    return std::tie(self.rows, self.effective_rows, self.scores, self.shares, self.knots, self.spreads, self.floor);
  }
};

StoredInput stored_input(const Preprocessing& learned) {
  StoredInput input{learned.keeps_gaps, {}};
  for (const Preprocessing::Coding& one : learned.codings) input.codings.push_back({one.codes, one.other, one.count});
  return input;
}

void restore(const StoredInput& input, Preprocessing& learned) {
  learned.keeps_gaps = input.keeps_gaps;
  for (const StoredCoding& one : input.codings) learned.codings.push_back({one.codes, one.other, one.count});
}

StoredStep stored_step(const StepState& step) {
  const Preprocessing& learned = step.preprocessing;
  return {.component = format_1::stored(ModelFile::Named(step.name, step.setting)),
          .bundled = step.bundled_after_1_0,
          .given = step.given,
          .made = step.made,
          .fills = learned.fills,
          .one_hots = format_1::stored(learned.one_hots),
          .offsets = learned.offsets,
          .scales = learned.scales,
          .input = stored_input(learned),
          .state_version = step.version,
          .state = step.bytes};
}

StepState restored_step(const StoredStep& stored) {
  StepState step{.name = stored.component.name,
                 .bundled_after_1_0 = stored.bundled,
                 .setting = format_1::restored(stored.component).second,
                 .given = stored.given,
                 .made = stored.made,
                 .preprocessing = {stored.fills, stored.offsets, stored.scales, format_1::restored(stored.one_hots)},
                 .version = stored.state_version,
                 .bytes = stored.state};
  restore(stored.input, step.preprocessing);
  return step;
}

StoredContents stored_contents(const std::vector<Feature>& features) {
  StoredContents contents{};
  for (Index index = 0; index < std::ssize(features); ++index) {
    const auto& [order, format, first_year] = features[index].date_form;
    if (const Content content = features[index].content; content != Content::plain)
      contents.features.push_back({index, content == Content::date, order, format, first_year});
  }
  return contents;
}

void restore(const StoredContents& contents, std::vector<Feature>& features) {
  for (const StoredContent& one : contents.features) {
    ByteReader::require(one.feature >= 0 && one.feature < std::ssize(features) && !features[one.feature].categorical);
    features[one.feature].content = one.is_date ? Content::date : Content::text;
    features[one.feature].date_form = {one.order, one.format, one.first_year};
  }
}

StoredSides stored_sides(const std::vector<Side>& sides) {
  StoredSides stored{};
  std::vector<Feature> columns;
  for (const Side& side : sides)
    stored.sides.push_back({side.key, format_1::stored(columns.emplace_back(side.column))});
  stored.contents = stored_contents(columns);
  return stored;
}

std::vector<Side> restored_sides(const StoredSides& stored) {
  std::vector<Feature> columns;
  for (const StoredSide& side : stored.sides) columns.push_back(format_1::restored(side.column));
  restore(stored.contents, columns);
  std::vector<Side> sides;
  for (const StoredSide& side : stored.sides) sides.push_back({side.key, columns[sides.size()]});
  return sides;
}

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

void put_record(ByteWriter& out, const TrainingRecord& record) {
  StoredTraining training{record.release, record.rows, {}};
  for (const FeatureRange& one : record.ranges) {
    training.ranges.push_back({one.gap_share, one.low, one.high, one.mean, one.low_tail, one.high_tail, one.magnitude,
                               one.magnitude_deviation, one.nonzero});
  }
  if (!record.release.empty()) put_section(out, training);
  if (const ErrorEstimate& one = record.estimate; !one.loss.empty()) {
    put_section(out, StoredEstimate{one.loss, one.loss_capabilities, one.error.value, one.error.interval.low,
                                    one.error.interval.high, one.level, one.split});
  }
  if (const Calibration& one = record.calibration; one.rows > 0)
    put_section(
        out, StoredConformal{one.rows, one.effective_rows, one.scores, one.shares, one.knots, one.spreads, one.floor});
}

TrainingRecord take_record(Sections& sections) {
  const auto training = take_section<StoredTraining>(sections);
  TrainingRecord record{training.release, training.rows};
  for (const StoredRange& one : training.ranges) {
    record.ranges.push_back({one.gap_share, one.low, one.high, one.mean, one.low_tail, one.high_tail, one.magnitude,
                             one.magnitude_deviation, one.nonzero});
  }
  if (const auto one = take_section<StoredEstimate>(sections); !one.loss.empty())
    record.estimate = {one.loss, one.loss_capabilities, {one.error, {one.low, one.high}}, one.level, one.split};
  if (const auto one = take_section<StoredConformal>(sections); one.rows != 0)
    record.calibration = {one.rows, one.effective_rows, one.scores, one.shares, one.knots, one.spreads, one.floor};
  return record;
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

StoredMember stored_member(ModelFile member) {
  member.schema = {};
  member.form = {};
  return {member.label, member.weight, format_1::write(member) + further_sections(member)};
}

/// Takes all the sections that it knows, but for a blend's.
ModelFile take_model(Sections& left) {
  ModelFile file = take_sections_of_format_1(left);
  restore(take_section<StoredInput>(left), file.state.preprocessing);
  restore(take_section<StoredContents>(left), file.schema.features);
  file.schema.sides = restored_sides(take_section<StoredSides>(left));
  for (const auto steps = take_section<StoredSteps>(left); const StoredStep& step : steps.steps)
    file.state.steps.push_back(restored_step(step));

  const auto origin = take_section<StoredOrigin>(left);
  file.model_bundled_after_1_0 = origin.model;
  file.rule_bundled_after_1_0 = origin.rule;
  file.record = take_record(left);
  return file;
}

void require_none_left(const Sections& left) {
  if (!left.empty()) throw UnknownSection{left.begin()->first};
}

ModelFile restored_member(const StoredMember& stored, const ModelFile& blend) {
  Sections left = sections_by_name(stored.sections);
  ModelFile member = take_model(left);
  ByteReader::require(!left.contains(StoredMembers::name));
  require_none_left(left);
  member.schema = blend.schema;
  member.form = blend.form;
  member.label = stored.label;
  member.weight = stored.weight;
  return member;
}

}  // namespace

std::string further_sections(const ModelFile& file) {
  ByteWriter out;
  if (const StoredInput input = stored_input(file.state.preprocessing); input.keeps_gaps || !input.codings.empty())
    put_section(out, input);
  if (file.model_bundled_after_1_0 || file.rule_bundled_after_1_0)
    put_section(out, StoredOrigin{file.model_bundled_after_1_0, file.rule_bundled_after_1_0});
  if (const StoredContents contents = stored_contents(file.schema.features); !contents.features.empty())
    put_section(out, contents);
  if (!file.schema.sides.empty()) put_section(out, stored_sides(file.schema.sides));

  StoredSteps steps{};
  for (const StepState& step : file.state.steps) steps.steps.push_back(stored_step(step));
  if (!steps.steps.empty()) put_section(out, steps);

  StoredMembers members{};
  for (const ModelFile& member : file.members) members.models.push_back(stored_member(member));
  if (!members.models.empty()) put_section(out, members);
  put_record(out, file.record);
  return std::move(out).bytes();
}

ModelFile read(std::string_view sections) {
  Sections left = sections_by_name(sections);
  ModelFile file = take_model(left);
  for (const auto members = take_section<StoredMembers>(left); const StoredMember& member : members.models)
    file.members.push_back(restored_member(member, file));
  require_none_left(left);
  return file;
}

}  // namespace foldwise::format_2
