#include "saved/format_2.hpp"

#include "saved/format_1.hpp"
#include "saved/format_2_layout.hpp"

namespace foldwise::format_2 {
namespace {

using format_1::Sections;
using format_1::sections_by_name;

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

template <class Section>
void put_section(ByteWriter& out, const Section& section) {
  ByteWriter content;
  format_1::put(content, section);
  out.write(std::string_view(Section::name));
  out.write(content.bytes());
}

/// Reads a section and removes it from `sections`. An absent section gives a struct of zeros and empty lists.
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
  if (const Calibration& one = record.calibration; one.rows > 0) {
    put_section(
        out, StoredConformal{one.rows, one.effective_rows, one.scores, one.shares, one.knots, one.spreads, one.floor});
  }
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

StoredMember stored_member(ModelFile member) {
  member.schema = {};
  member.form = {};
  return {member.label, member.weight, format_1::write(member) + further_sections(member)};
}

/// Reads and removes every known section except `members`.
ModelFile take_single_model(Sections& left) {
  ModelFile file = format_1::take_model(left);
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

void require_only_notes_left(const Sections& left) {
  for (const auto& [name, content] : left) {
    if (!name.starts_with(note_prefix)) throw UnknownSection{name};
  }
}

ModelFile restored_member(const StoredMember& stored, const ModelFile& blend) {
  Sections left = sections_by_name(stored.sections);
  ModelFile member = take_single_model(left);
  ByteReader::require(!left.contains(StoredMembers::name));
  require_only_notes_left(left);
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
  ModelFile file = take_single_model(left);
  for (const auto members = take_section<StoredMembers>(left); const StoredMember& member : members.models)
    file.members.push_back(restored_member(member, file));
  require_only_notes_left(left);
  return file;
}

}  // namespace foldwise::format_2
