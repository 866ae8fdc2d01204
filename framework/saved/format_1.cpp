#include "saved/format_1.hpp"

#include <algorithm>

#include "saved/format_1_layout.hpp"

namespace foldwise::format_1 {
namespace {

static_assert(most_levels >= 50, "saved models have up to 50 levels of a category, and must stay consistent");

/// The format has only finite scales, so this stands for the infinite scale of a constant feature. No data can give so
/// large a scale, and a reader that takes it literally makes the same predictions.
constexpr double scale_of_constants = 1e300;
/// The layout has no flag for TableForm::only_missing_words, so this entry among the missing words stands for it. Cells
/// are trimmed before they are compared with those words, so none can equal it.
constexpr std::string_view only_these_words = "\nonly these\n";

StoredModel stored_model(const ModelFile& file) {
  const TableForm& form = file.form;
  const Preprocessing& learned = file.state.preprocessing;
  StoredModel model{
      .target = file.schema.target,
      .classes = file.schema.classes,
      .form = {form.format, form.header, form.delimiter, form.decimal, form.names, form.target, form.missing_words},
      .fills = learned.fills,
      .offsets = learned.offsets,
      .scales = learned.scales,
      .model = stored(file.model),
      .gives_scores = file.outputs.scores,
      .gives_probabilities = file.outputs.probabilities,
      .state_version = file.state.model_version,
      .state = file.state.model,
      .threshold = file.threshold};
  std::replace(model.scales.begin(), model.scales.end(), infinity, scale_of_constants);
  if (form.only_missing_words) model.form.missing_words.emplace_back(only_these_words);
  for (const Feature& feature : file.schema.features) model.features.push_back(stored(feature));
  model.one_hots = stored(learned.one_hots);
  if (file.rule) {
    model.rule = stored(*file.rule);
    model.class_shares = file.state.class_shares;
  }
  return model;
}

ModelFile restored_model(StoredModel model) {
  const StoredForm& form = model.form;
  std::replace(model.scales.begin(), model.scales.end(), scale_of_constants, infinity);
  ModelFile file{.schema = {.target = model.target, .classes = model.classes},
                 .form = {.format = form.format,
                          .header = form.header,
                          .delimiter = form.delimiter,
                          .decimal = form.decimal,
                          .names = form.names,
                          .target = form.target,
                          .missing_words = form.missing_words},
                 .model = restored(model.model),
                 .outputs = {.scores = model.gives_scores, .probabilities = model.gives_probabilities},
                 .state = {.preprocessing = {.fills = model.fills, .offsets = model.offsets, .scales = model.scales},
                           .model_version = model.state_version,
                           .model = std::move(model.state),
                           .class_shares = model.class_shares},
                 .threshold = model.threshold};
  file.form.only_missing_words = std::erase(file.form.missing_words, only_these_words) > 0;
  for (const StoredFeature& feature : model.features) file.schema.features.push_back(restored(feature));
  file.state.preprocessing.one_hots = restored(model.one_hots);
  if (model.rule) file.rule = restored(*model.rule);
  return file;
}

}  // namespace

StoredComponent stored(const ModelFile::Named& named) {
  StoredComponent component{named.first};
  for (const Value& value : named.second.values)
    component.setting.push_back({value.name, value.number, value.text, value.content});
  return component;
}

ModelFile::Named restored(const StoredComponent& component) {
  Setting setting;
  for (const StoredValue& value : component.setting)
    setting.values.push_back({value.name, value.number, value.text, value.content});
  return {component.name, setting};
}

StoredFeature stored(const Feature& feature) {
  return {feature.name, feature.categorical, feature.levels, feature.unit, feature.has_gaps};
}

Feature restored(const StoredFeature& feature) {
  return {feature.name, feature.categorical, feature.levels, feature.unit, feature.has_gaps};
}

std::vector<StoredOneHot> stored(const std::vector<Preprocessing::OneHot>& one_hots) {
  std::vector<StoredOneHot> all;
  for (const Preprocessing::OneHot& one_hot : one_hots) all.push_back({one_hot.columns, one_hot.other, one_hot.width});
  return all;
}

std::vector<Preprocessing::OneHot> restored(const std::vector<StoredOneHot>& one_hots) {
  std::vector<Preprocessing::OneHot> all;
  for (const StoredOneHot& one_hot : one_hots) all.push_back({one_hot.columns, one_hot.other, one_hot.width});
  return all;
}

Sections sections_by_name(std::string_view bytes) {
  Sections sections;
  for (ByteReader in(bytes); in.remaining() > 0;) {
    std::string name = in.read_text();
    ByteReader::require(sections.emplace(std::move(name), in.read_text()).second);
  }
  return sections;
}

ModelFile take_model(Sections& sections) {
  StoredModel model{};
  StoredModel::for_each_section(model, [&](const std::string& name, auto&... members) {
    const auto section = sections.extract(name);
    ByteReader::require(!section.empty());
    ByteReader in(section.mapped());
    (get(in, members), ...);
  });
  return restored_model(std::move(model));
}

ModelFile read(std::string_view sections) {
  Sections left = sections_by_name(sections);
  ModelFile file = take_model(left);
  ByteReader::require(left.empty());
  return file;
}

std::string write(const ModelFile& file) {
  const StoredModel model = stored_model(file);
  ByteWriter out;
  StoredModel::for_each_section(model, [&](std::string_view name, const auto&... members) {
    ByteWriter section;
    (put(section, members), ...);
    out.write(name);
    out.write(section.bytes());
  });
  return std::move(out).bytes();
}

}  // namespace foldwise::format_1
