#include "pipeline/step_columns.hpp"

#include <algorithm>
#include <set>

#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

bool is_called(const Feature& feature, const std::string& name) {
  return feature.name == name || feature.source == name;
}

std::string what_it_works_on(const Component& step) {
  if (step.has(can::on_text)) return "free text";
  if (step.has(can::on_dates)) return "dates";
  if (!step.has(can::on_categories)) return "numbers";
  return step.has(can::on_numbers) ? "numbers and categories" : "categories";
}

std::string what_it_holds(const Feature& feature) {
  if (feature.content != Content::plain) return feature.content == Content::text ? "free text" : "dates";
  return feature.categorical ? "a category" : feature.indicator ? "an indicator" : "numbers";
}

/// How a user could give the step such columns, as a clause that ends a sentence.
std::string way_to_suit(const Component& step) {
  if (step.has(can::on_text)) return compose(", or name a column in [text]");
  if (step.has(can::on_dates)) return compose(", or name a column in [dates]");
  return step.has(can::on_numbers) ? "" : compose(", or name a column in [categorical]");
}

[[noreturn]] void refuse_absent(const StepUse& step, const std::string& name, const Data& data,
                                const std::vector<Feature>& features) {
  const std::string opening = fmt::format("the on= of the step {} names {}, which", step.label, in_quotes(name));
  if (std::ranges::count(data.schema.features, name, &Feature::name) > 0)
    throw InvalidInput(fmt::format("{} an earlier step has replaced or dropped.\nPut {} first.", opening, step.label));
  if (std::ranges::count(data.form.names, name) > 0) {
    throw InvalidInput(
        step.component->has(can::on_numbers)
            ? compose("{} was left out or has another role.\nTo use it, name it in [features].", opening)
            : compose("{} was left out or has another role.\nTo use it, name it in [categorical].", opening));
  }
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const Feature& feature : features) {
    if (seen.insert(source_of(feature)).second) names.push_back(source_of(feature));
  }
  throw InvalidInput(
      fmt::format("{} is no feature. {}Choose from {}.", opening, did_you_mean(name, names), listing(names, "or")));
}

}  // namespace

bool works_on(const Component& step, const Feature& feature) {
  if (feature.content != Content::plain)
    return step.has(feature.content == Content::text ? can::on_text : can::on_dates);
  if (feature.indicator) return step.has(can::on_categories) && !step.has(can::categories);
  return step.has(feature.categorical ? can::on_categories : can::on_numbers);
}

Indices given_features(const StepUse& step, bool takes_sparse, const std::vector<Feature>& features) {
  Indices given;
  for (Index index = 0; index < std::ssize(features); ++index) {
    const Feature& feature = features[index];
    const bool wanted =
        step.on.empty()
            ? takes_sparse || !feature.sparse
            : std::ranges::any_of(step.on, [&](const std::string& name) { return is_called(feature, name); });
    if (wanted && works_on(*step.component, feature)) given.push_back(index);
  }
  return given;
}

void require_features(const StepUse& step, const Data& data, const std::vector<Feature>& features,
                      std::span<const Index> given) {
  const Component& component = *step.component;
  for (const std::string& name : step.on) {
    if (std::ranges::any_of(given, [&](Index index) { return is_called(features[index], name); })) continue;
    const auto named = std::ranges::find_if(features, [&](const Feature& one) { return is_called(one, name); });
    if (named == features.end()) refuse_absent(step, name, data, features);
    throw InvalidInput(fmt::format("the step {} works on {}, but {} holds {} at that point.\nTake it out of on={}.",
                                   step.label, what_it_works_on(component), in_quotes(name), what_it_holds(*named),
                                   way_to_suit(component)));
  }
  if (!given.empty()) return;
  const auto suits = [&](const Feature& one) { return works_on(component, one); };
  const auto passed = std::ranges::find_if(features, suits);
  if (passed != features.end()) {
    throw InvalidInput(fmt::format(
        "the step {} takes no sparse columns, and those made from {} are all that it suits.\nLeave the step out, or "
        "give it a dense copy of them with on={}.",
        step.label, in_quotes(source_of(*passed)), source_of(*passed)));
  }
  if (std::ranges::any_of(data.schema.features, suits)) {
    throw InvalidInput(fmt::format("the step {0} works on {1}, and the earlier steps have left none.\nPut {0} first.",
                                   step.label, what_it_works_on(component)));
  }
  throw InvalidInput(fmt::format("the step {} works on {}, and there are none.\nLeave the step out{}.", step.label,
                                 what_it_works_on(component), way_to_suit(component)));
}

}  // namespace foldwise
