#include "api/c/studies.hpp"

#include "options/derived.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

fw_result of_compare(const StudyCall& call) {
  return fw_result::reporting(compare(call.registry, *call.data, call.options.study));
}

fw_result of_explain(const StudyCall& call) {
  return fw_result::reporting(explain(call.registry, *call.data, call.options.study));
}

fw_result of_tune(const StudyCall& call) {
  return fw_result::reporting(tune(call.registry, *call.data, call.options.study));
}
fw_result of_fit(const StudyCall& call) {
  return fw_result::reporting(fit(call.registry, *call.data, call.options.study));
}

fw_result of_curve(const StudyCall& call) {
  return fw_result::reporting(curve(call.registry, *call.data, {call.options.curve.sizes, call.options.study}));
}

fw_result of_assess(const StudyCall& call) {
  AssessOptions options = call.options.assess;
  options.study = call.options.study;
  return fw_result::reporting(assess(call.registry, *call.data, options));
}

fw_result of_split(const StudyCall& call) {
  const auto listing = std::make_shared<const SplitListing>(list_splits(call.registry, *call.data, call.options.study));
  const auto csv = [listing] {
    std::string text;
    write_splits_csv(*listing, [&](std::string_view lines) { text += lines; });
    return text;
  };
  return {.csv = csv, .warnings = listing->warnings, .notes = listing->run.notes};
}

fw_result of_simulate(const StudyCall& call) {
  SimulateOptions options = call.options.simulate;
  options.generator = call.options.operand;
  options.study = call.options.study;
  return fw_result::reporting(simulate(call.registry, options));
}

fw_result of_sample(const StudyCall& call) {
  const OptionValues& options = call.options;
  return {.csv = [text = sample_csv(call.registry, options.operand, options.simulate.rows, options.study.seed)] {
    return text;
  }};
}

fw_result of_bound(const StudyCall& call) {
  BoundOptions options = call.options.bound;
  options.criterion = call.options.operand;
  return fw_result::reporting(bound(call.registry, options));
}

fw_result of_shatter(const StudyCall& call) {
  return fw_result::reporting(shatter(call.registry, shatter_options(call.options)));
}

fw_result of_list(const StudyCall& call) {
  return fw_result::reporting(ComponentList{call.registry.components(), false, call.registry.warnings()});
}

fw_result of_describe(const StudyCall& call) {
  return fw_result::reporting(
      ComponentList{call.registry.describe(call.options.operand), true, call.registry.warnings()});
}

fw_result of_check(const StudyCall& call) {
  const OptionValues& options = call.options;
  return fw_result::reporting(call.data != nullptr ? check_plugin(options.operand, options.with, *call.data)
                                                   : check_plugin(options.operand, options.with));
}

constexpr auto named_studies = std::to_array<NamedStudy>({
    {"compare", taker::compare | taker::c_details | taker::c_saving, NamedStudy::Rows::needed, {}, of_compare},
    {"explain", taker::explain | taker::c_details | taker::c_saving, NamedStudy::Rows::needed, {}, of_explain},
    {"tune", taker::tune | taker::c_details, NamedStudy::Rows::needed, {}, of_tune},
    {"fit", taker::fit | taker::c_details, NamedStudy::Rows::needed, {}, of_fit},
    {"curve", taker::curve | taker::c_details, NamedStudy::Rows::needed, {}, of_curve},
    {"assess", taker::assess | taker::c_details, NamedStudy::Rows::needed, {}, of_assess},
    {"split", taker::split, NamedStudy::Rows::needed, {}, of_split},
    {"simulate", taker::simulate | taker::c_details, NamedStudy::Rows::none, "generator", of_simulate},
    {"sample", taker::simulate, NamedStudy::Rows::none, "generator", of_sample},
    {"bound", taker::bound, NamedStudy::Rows::none, "criterion", of_bound},
    {"shatter", taker::shatter, NamedStudy::Rows::none, {}, of_shatter},
    {"plugin list", taker::plugin_list, NamedStudy::Rows::none, {}, of_list},
    {"plugin describe", taker::plugin_list, NamedStudy::Rows::none, "name", of_describe},
    {"plugin check", taker::plugin_check, NamedStudy::Rows::optional, "library", of_check},
});

}  // namespace

const NamedStudy& study_named(const char* name) {
  std::vector<std::string> names;
  for (const NamedStudy& study : named_studies) {
    if (study.name == bridge::or_empty(name)) return study;
    names.emplace_back(study.name);
  }
  throw InvalidInput(unknown_name("study", bridge::or_empty(name), names));
}

}  // namespace foldwise
