// Results as JSON. Keys are a promise: add to them, never change one.
#include "report/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <foldwise/host/version.hpp>
#include <nlohmann/json.hpp>

#include "report/json_format.hpp"
#include "report/phrases.hpp"
#include "text/parameters.hpp"

namespace foldwise {
namespace {

using Json = nlohmann::ordered_json;

std::string printed(const Json& object) { return object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json or_null(Index index) { return index < 0 ? Json() : Json(index); }
Json status_of(const std::string& failure) { return failure.empty() ? "ok" : "failed"; }

template <class Items, class Convert>
Json array_of(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

/// `value(i)` under the name of each criterion.
template <class Value>
Json by_criterion(const std::vector<CriterionInfo>& criteria, const Value& value) {
  Json object = Json::object();
  for (std::size_t index = 0; index < criteria.size(); ++index) object[criteria[index].name] = value(index);
  return object;
}

Json json(const Interval& interval) {
  return std::isnan(interval.low) ? Json() : Json::array({interval.low, interval.high});
}

/// Uses emplace_back, since operator[] searches the keys and would be quadratic in thousands of coefficients.
Json json(const NamedNumbers& numbers) {
  Json::object_t object;
  object.reserve(numbers.size());
  for (const auto& [name, value] : numbers) object.emplace_back(name, value);
  return object;
}

Json json(const Setting& setting) {
  Json object = Json::object();
  for (const Value& value : setting.values) {
    const bool whole = value.number == std::floor(value.number) && std::abs(value.number) < 0x1p53;
    object[value.name] = std::isnan(value.number) ? Json(value.text)
                         : whole                  ? Json(static_cast<Index>(value.number))
                                                  : Json(value.number);
  }
  return object;
}

Json json(const CandidateInfo& one) {
  return {{"model", one.model},
          {"settings", json(one.setting)},
          {"status", status_of(one.failure)},
          {"message", or_null(one.failure)}};
}

Json json(const DataInfo& data) {
  const std::size_t classes = data.classes.size();
  return {{"rows", data.rows},
          {"test_rows", data.test_rows},
          {"target", data.target},
          {"features", data.features},
          {"left_out", data.left_out},
          {"side_columns", data.sides},
          {"missing_cells", data.missing_cells},
          {"task", classes == 0   ? "regression"
                   : classes == 2 ? "binary"
                                  : "multiclass"},
          {"classes", data.classes},
          {"positive", classes == 2 ? Json(data.classes[1]) : Json()},
          {"groups", data.groups > 0 ? Json(data.groups) : Json()},
          {"first_time", or_null(data.first_time)},
          {"last_time", or_null(data.last_time)}};
}

Json json(const PlanInfo& plan) {
  return {{"models", array_of(plan.models,
                              [](const PlanInfo::Model& one) {
                                return Json{
                                    {"name", one.name},   {"search", one.search},          {"settings", one.settings},
                                    {"steps", one.steps}, {"method", or_null(one.method)}, {"members", one.members}};
                              })},
          {"split", or_null(plan.split)},
          {"splits", plan.splits},
          {"stratified", plan.stratified},
          {"inner", or_null(plan.inner)},
          {"select", or_null(plan.select)},
          {"loss", plan.loss},
          {"higher_is_better", plan.higher_is_better},
          {"estimator", or_null(plan.estimator)},
          {"comparison", or_null(plan.comparison)},
          {"level", plan.level},
          {"scale", plan.scale},
          {"seed", plan.seed},
          {"search", or_null(plan.search)},
          {"effort", plan.effort},
          {"fits", plan.fits}};
}

Json json(const RunInfo& run) {
  return {{"version", version()},
          {"command", or_null(run.command)},
          {"dry_run", run.dry_run},
          {"seconds", run.seconds},
          {"seconds_expected", run.seconds_expected},
          {"jobs", run.jobs},
          {"executor", or_null(run.executor)},
          {"cpu", run.cpu},
          {"tasks", run.tasks},
          {"tasks_reused", run.tasks_reused},
          {"memory_bytes", run.memory_bytes},
          {"data_hash", run.data_hash},
          {"plugins",
           array_of(run.plugins,
                    [](const RunInfo::Plugin& one) {
                      return Json{{"component", one.component}, {"revision", one.revision}, {"library", one.library}};
                    })},
          {"notes", run.notes}};
}

Json json(const ModelResult& model, std::size_t classes) {
  Json metrics = Json::object();
  for (const auto& [name, measure] : model.metrics)
    metrics[name] = {{"value", measure.value}, {"interval", json(measure.interval)}};
  Json confusion;
  for (auto row = model.confusion.begin(); row != model.confusion.end(); row += static_cast<Index>(classes))
    confusion.push_back(std::vector(row, row + static_cast<Index>(classes)));
  Json object{{"name", model.name},
              {"status", status_of(model.failure)},
              {"message", or_null(model.failure)},
              {"error", model.error},
              {"estimand", or_null(model.estimand)},
              {"se", model.standard_error},
              {"interval", json(model.interval)},
              {"split_errors", model.split_errors},
              {"split_settings", array_of(model.split_settings, [](const Setting& one) { return json(one); })},
              {"settings", json(model.setting)},
              {"threshold", model.threshold},
              {"metrics", metrics},
              {"confusion", confusion}};
  if (!model.members.empty()) object["members"] = json(model.members);
  return object;
}

Json baseline_json(const std::optional<PairResult>& test) {
  if (!test) return {};
  return {{"difference", test->difference},
          {"interval", json(test->interval)},
          {"p", test->p},
          {"distinct", test->tested ? Json(test->distinct) : Json()}};
}

Json ranking_json(const std::optional<CompareResult::Ranking>& ranking) {
  if (!ranking) return {};
  return {{"model", ranking->model}, {"auc", ranking->auc.value}, {"interval", json(ranking->auc.interval)}};
}

Json json(const std::vector<CompareResult::Explanation::Slice>& slices) {
  return array_of(slices, [](const CompareResult::Explanation::Slice& one) {
    Json object = one.column.empty() ? Json{{"from", one.level}} : Json{{"column", one.column}, {"level", one.level}};
    object.update({{"rows", one.rows},
                   {"error", one.error.value},
                   {"interval", json(one.error.interval)},
                   {"baseline", one.baseline}});
    return object;
  });
}

Json json(const CompareResult::Explanation& explanation, const std::vector<std::string>& classes) {
  const auto importance = [](const auto& one) {
    return Json{{"feature", one.feature}, {"value", one.rise.value}, {"interval", json(one.rise.interval)}};
  };
  const auto effect = [](const auto& one) {
    return Json{{"feature", one.feature},
                {"points", one.labels.empty() ? Json(one.points) : Json(one.labels)},
                {"values", one.values},
                {"class", or_null(one.of_class)}};
  };
  const auto bin = [](const auto& one) {
    return Json{{"predicted", one.predicted},
                {"actual", one.actual.value},
                {"interval", json(one.actual.interval)},
                {"rows", one.rows}};
  };
  const auto label = [&](double value) {
    return classes.empty() ? Json(value) : Json(classes[static_cast<Index>(value)]);
  };
  const auto miss = [&](const auto& one) {
    return Json{{"row", one.row},
                {"actual", label(one.actual)},
                {"prediction", label(one.prediction)},
                {"loss", one.loss},
                {"probability", one.probability}};
  };
  return {{"model", explanation.model},
          {"importance", array_of(explanation.importance, importance)},
          {"effects", array_of(explanation.effects, effect)},
          {"sampled_rows", explanation.sampled_rows},
          {"caveats", explanation.caveats},
          {"calibration", array_of(explanation.calibration, bin)},
          {"slices", json(explanation.slices)},
          {"periods", json(explanation.periods)},
          {"worst", array_of(explanation.worst, miss)}};
}

Json body(const CompareResult& result) {
  const auto pair = [](const PairResult& one) {
    return Json{{"a", one.a},
                {"b", one.b},
                {"difference", one.difference},
                {"interval", json(one.interval)},
                {"p", one.p},
                {"p_adjusted", one.p_adjusted},
                {"distinct", one.tested ? Json(one.distinct) : Json()},
                {"extras", json(one.extras)}};
  };
  Json object{{"models", array_of(result.models,
                                  [&](const ModelResult& model) { return json(model, result.data.classes.size()); })},
              {"comparisons", array_of(result.comparisons, pair)},
              {"chosen", or_null(result.chosen)},
              {"selection", result.selection ? Json{{"error", result.selection->value},
                                                    {"interval", json(result.selection->interval)}}
                                             : Json()},
              {"best_set", result.best_set},
              {"simplest", or_null(result.simplest)},
              {"beats_baseline", baseline_json(result.beats_baseline)},
              {"ranking", ranking_json(result.ranking)},
              {"effective_units", result.effective_units}};
  if (result.explains && result.explanation) object.update(json(*result.explanation, result.data.classes));
  return object;
}

Json body(const TuneResult& result) {
  const auto candidate = [&](const TuneResult::Candidate& one) {
    Json object = json(one);
    object.update(
        {{"error", one.error},
         {"se", one.standard_error},
         {"threshold", one.threshold},
         {"criteria", by_criterion(result.criteria, [&](std::size_t index) { return one.ratings[index].value; })},
         {"reasons", Json::object()},
         {"extras", Json::object()}});
    if (one.dropped_after > 0) object.update({{"status", "dropped"}, {"dropped_after", one.dropped_after}});
    for (std::size_t index = 0; index < one.ratings.size(); ++index) {
      if (!one.ratings[index].reason.empty())
        object["reasons"][result.criteria[index].name] = one.ratings[index].reason;
      if (!one.ratings[index].extras.empty())
        object["extras"][result.criteria[index].name] = json(one.ratings[index].extras);
    }
    return object;
  };
  return {{"candidates", array_of(result.candidates, candidate)},
          {"best", or_null(result.best)},
          {"picks", by_criterion(result.criteria, [&](std::size_t index) { return or_null(result.picks[index]); })}};
}

Json body(const FitResult& result) {
  Json object = json(result.candidate);
  object.update({{"threshold", result.threshold}, {"facts", json(result.facts)}});
  if (!result.coefficients.empty()) object["coefficients"] = json(result.coefficients);
  if (!result.standard_errors.empty()) object["standard_errors"] = json(result.standard_errors);
  if (!result.standardized_coefficients.empty())
    object["standardized_coefficients"] = json(result.standardized_coefficients);
  if (!result.coefficient_notes.empty()) object["coefficient_notes"] = result.coefficient_notes;
  if (!result.members.empty()) object["members"] = json(result.members);
  for (const CandidateInfo& member : result.member_settings)
    object["member_settings"][member.model] = json(member.setting);
  return object;
}

Json body(const CurveResult& result) {
  const auto point = [](const CurveResult::Point& one) {
    return Json{{"rows", one.rows},
                {"status", status_of(one.failure)},
                {"message", or_null(one.failure)},
                {"training_error", one.training_error},
                {"error", one.error},
                {"interval", json(one.interval)}};
  };
  return {{"models", array_of(result.models, [&](const CurveResult::Curve& one) {
             return Json{{"name", one.name}, {"points", array_of(one.points, point)}};
           })}};
}

Json body(const SimulateResult& result) {
  const auto candidate = [&](const SimulateResult::Candidate& one) {
    const SimulateResult::Profile& profile = one.profile;
    Json object = json(one);
    object.update({{"risk", one.risk},
                   {"bias2", one.bias2},
                   {"variance", one.variance},
                   {"noise", one.noise},
                   {"kl", one.kl},
                   {"error", one.error},
                   {"coverage", one.coverage},
                   {"interval_width", one.interval_width},
                   {"criteria", by_criterion(result.criteria, [&](std::size_t index) { return one.criteria[index]; })},
                   {"profile", profile.x.empty() ? Json()
                                                 : Json{{"x", profile.x},
                                                        {"bias2", profile.bias2},
                                                        {"variance", profile.variance},
                                                        {"noise", profile.noise}}}});
    return object;
  };
  return {{"generator", result.generator},
          {"trials", result.trials},
          {"bayes_risk", result.bayes_risk},
          {"estimand", or_null(result.estimand)},
          {"candidates", array_of(result.candidates, candidate)},
          {"selection", result.selection ? Json{{"risk", result.selection->risk},
                                                {"error", result.selection->error},
                                                {"coverage", result.selection->coverage},
                                                {"interval_width", result.selection->interval_width}}
                                         : Json()},
          {"rules", array_of(result.rules,
                             [](const SimulateResult::Rule& one) {
                               return Json{{"name", one.name}, {"risk", one.risk}, {"shares", one.shares}};
                             })},
          {"comparisons", array_of(result.comparisons, [](const SimulateResult::Pair& one) {
             return Json{{"a", one.a}, {"b", one.b}, {"difference", one.difference}, {"rejections", one.rejections}};
           })}};
}

Json body(const BoundResult& result) {
  return {{"criterion", result.criterion},
          {"rows", result.rows},
          {"error", result.error},
          {"value", result.value},
          {"vacuous", result.vacuous}};
}

Json body(const ShatterResult& result) {
  return {{"model", result.model},
          {"dimensions", result.dimensions},
          {"labellings", result.labellings},
          {"vc_dimension", result.vc_dimension}};
}

Json body(const RankResult& result) {
  return {{"data_sets", result.data_sets},
          {"models", array_of(result.mean_ranks,
                              [](const auto& one) {
                                return Json{{"name", one.first}, {"mean_rank", one.second}};
                              })},
          {"friedman", result.friedman},
          {"friedman_p", result.friedman_p},
          {"iman_davenport", result.iman_davenport},
          {"p", result.p},
          {"level", result.level},
          {"critical_difference", result.critical_difference},
          {"comparisons", array_of(result.comparisons, [](const RankResult::Pair& one) {
             return Json{{"a", one.a}, {"b", one.b}, {"difference", one.difference}, {"distinct", one.distinct}};
           })}};
}

Json body(const Inspection& result) {
  return {
      {"dialect",
       {{"format", result.format},
        {"encoding", result.encoding},
        {"delimiter", or_null(result.delimiter)},
        {"decimal", result.decimal},
        {"header", result.header}}},
      {"rows", result.rows},
      {"columns",
       array_of(
           result.columns,
           [](const ColumnInfo& one) {
             return Json{{"name", one.name}, {"type", one.type}, {"missing", one.missing}, {"summary", one.summary}};
           })},
      {"head", result.head},
      {"notes", result.notes}};
}

Json json(const SavedModel::About::Part& part) {
  const auto step = [](const auto& one) { return Json{{"name", one.name}, {"settings", json(one.setting)}}; };
  return {{"model", part.name}, {"settings", json(part.setting)}, {"steps", array_of(part.steps, step)}};
}

Json body(const SavedModel::About& about) {
  const auto feature = [](const SavedModel::About::Column& one) {
    return Json{{"name", one.name},          {"type", one.type},         {"levels", one.levels},
                {"unit", or_null(one.unit)}, {"had_gaps", one.had_gaps}, {"range", json(one.range)}};
  };
  const auto member = [](const SavedModel::About::Part& one) {
    Json object{{"name", one.label}, {"weight", one.weight}};
    object.update(json(one));
    return object;
  };
  const Json estimate{{"loss", about.plan.loss},
                      {"error", about.error.value},
                      {"interval", json(about.error.interval)},
                      {"level", about.plan.level},
                      {"split", about.plan.split}};
  const Json intervals{
      {"method", about.intervals}, {"held_out_rows", about.held_out_rows}, {"width_varies", about.width_varies}};
  Json object = json(about.model);
  object.update({{"members", array_of(about.members, member)},
                 {"target", about.target},
                 {"classes", about.classes},
                 {"features", array_of(about.features, feature)},
                 {"side_columns", about.sides},
                 {"rows", about.rows > 0 ? Json(about.rows) : Json()},
                 {"probabilities", about.outputs.probabilities},
                 {"threshold", about.threshold},
                 {"rule", or_null(about.rule)},
                 {"estimate", about.plan.loss.empty() ? Json() : estimate},
                 {"intervals", about.intervals.empty() ? Json() : intervals},
                 {"model_format", about.format},
                 {"release", or_null(about.release)}});
  return object;
}

Json body(const ComponentList& result) {
  const auto parameter = [](const Parameter& one) {
    return Json{{"name", one.name},
                {"summary", one.summary},
                {"takes", allowed_values(one)},
                {"default", or_null(one.default_value)},
                {"search", or_null(one.default_search)},
                {"open_ended", one.open_ended},
                {"active_when", or_null(one.active_when)},
                {"simpler",
                 one.simpler == Simpler::neither ? Json() : Json(one.simpler == Simpler::lower ? "lower" : "higher")}};
  };
  const auto component = [&](const ComponentInfo& one) {
    const Description& about = one.description;
    return Json{{"kind", one.kind},
                {"name", about.name},
                {"library", or_null(one.library.string())},
                {"summary", about.summary},
                {"details", about.details},
                {"revision", about.revision},
                {"capabilities", capability_names(about)},
                {"works_on", worked_on(about)},
                {"extensions", one.extensions},
                {"parameters", array_of(about.parameters, parameter)}};
  };
  return {{"components", array_of(result.components, component)}};
}

Json body(const CheckResult& result) {
  const auto check = [](const CheckResult::Check& one) {
    return Json{{"component", or_null(one.component)},
                {"name", one.name},
                {"verdict", one.verdict},
                {"message", or_null(one.message)}};
  };
  return {{"library", result.library.string()}, {"checks", array_of(result.checks, check)}};
}

}  // namespace

std::string to_json(const Reportable& result) {
  Json object{{"format", json_format}, {"warnings", warnings_of(result)}};
  const StudyResult* study = as_study(result);
  if (study != nullptr) object.update({{"data", json(study->data)}, {"plan", json(study->plan)}});
  if (study == nullptr || !study->run.dry_run)
    object.update(std::visit([](const auto* any) { return body(*any); }, result.result));
  if (study != nullptr) object["run"] = json(study->run);
  return printed(object);
}

std::string explanation_json(const CompareResult& result) {
  if (!result.explanation) {
    throw InvalidInput(
        "this result has no explanation. A comparison has one if it was run with details, and if a model beat the "
        "baseline.");
  }
  return printed(json(*result.explanation, result.data.classes));
}

}  // namespace foldwise
