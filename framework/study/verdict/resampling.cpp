#include "study/verdict/resampling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/split_weights.hpp>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/splitting.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

Splits draw(const Study& study, const std::string& spec, const Rows& rows, std::uint64_t seed) {
  const Call call(study.problem.services(), seed);
  Splits splits = draw_splits(study.configure("splitter", spec), rows, call);
  study.diagnostics.keep_warnings(call);
  return splits;
}

void warn_of_rare_classes(const Study& study, const Splits& splits) {
  const Rows rows = study.problem.data().first_rows(study.problem.data().own_rows);
  const auto folds =
      std::count_if(splits.begin(), splits.end(), [&](const Split& split) { return split.tag == splits[0].tag; });
  Indices counts(rows.class_count());
  for (Index row = 0; row < rows.count() && !counts.empty(); ++row) ++counts[rows.label(row)];
  std::vector<std::string> rare;
  for (Index label = 0; label < rows.class_count() && folds < rows.count(); ++label) {
    if (counts[label] < folds)
      rare.push_back(fmt::format("{} ({})", in_quotes(rows.class_names[label]), counted(counts[label], "row")));
  }
  if (!rare.empty())
    study.diagnostics.warn(fmt::format("There are fewer rows than the {} folds in class {}, so some folds lack it.",
                                       folds, listing(rare, "and")));
}

/// Shuffled splits let a model interpolate between dates, which it cannot do for the dates that follow them all.
void warn_of_mixed_dates(const Study& study, const Splits& splits) {
  const Data& data = study.problem.data();
  const auto date = std::ranges::find(data.schema.features, Content::date, &Feature::content);
  if (date == data.schema.features.end() || go_forward_in_time(data.rows(), splits)) return;
  study.diagnostics.warn(compose(
      "The feature {} is a date, but the splits mix earlier and later rows. So the errors hold for new rows from the "
      "same period, and may be far too low for later dates. To predict those, pass [time {}].",
      in_quotes(date->name), as_argument(date->name)));
}

std::string or_default(const std::string& typed, const std::string& fallback) {
  return typed.empty() ? fallback : typed;
}

/// The splits that a method draws in place of the outer ones; empty if it accepts those. `option` is the option that
/// named the method, for messages.
Splits planned(const Study& study, const OuterSplits& outer, const Planner& planner, const std::string& option) {
  const RowSubset rows(study.problem.data().rows(), outer.rows);
  const Call call(study.problem.services(), study.problem.seed_for("plan", outer.rows));
  try {
    Splits splits = planner.plan(
        {rows.view(), outer.splits, outer.given, study.problem.loss(), study.problem.options().level}, call);
    if (!splits.empty() && !outer.can_refit) {
      throw InvalidInput("it needs to refit the models. Choose another, such as the default.");
    }
    study.diagnostics.keep_warnings(call);
    return splits == outer.splits ? Splits() : splits;
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{}: {}", option, error.what()));
  }
}

/// The number of rows or groups in the rarest class, if the default split should put every class in every fold. That
/// holds for two classes, and for more under a per-set score such as the AUC. Otherwise it is 0, since fewer folds
/// would cost every class training rows for the sake of one.
Index units_to_spread(const Problem& problem, const Rows& rows) {
  const bool needs_every_class =
      rows.class_count() == 2 || (rows.class_count() > 2 && problem.loss().has(can::per_set));
  return needs_every_class ? rarest_class_units(rows) : 0;
}

}  // namespace

bool is_testable(const Scored& scored) { return !scored.is_pooled && std::isfinite(scored.value); }

Index OuterSplits::smallest_training() const { return fewest_training_rows(splits, std::ssize(rows)); }

OuterSplits split_rows(const Study& study, std::span<const Index> rows) {
  const RowSubset subset(study.problem.data().rows(), rows);
  const Rows view = subset.view();
  const std::string& typed = study.problem.options().split;
  const std::string spec =
      typed.empty() ? defaults::outer_split(view.count(), unit_count(view), time_count(view),
                                            units_to_spread(study.problem, view), study.problem.options().effort)
                    : typed;
  return {rows, draw(study, spec, view, study.problem.seed_for("outer", rows)), spec, !typed.empty()};
}

OuterSplits outer_splits(const Study& study) {
  const Data& data = study.problem.data();
  const bool has_test_file = data.row_count() > data.own_rows;
  if ((has_test_file || !data.folds.empty()) && !study.problem.options().split.empty()) {
    throw InvalidInput(compose("{} and [split] both give the outer splits. Leave one of them out.",
                               has_test_file ? compose("[test]") : compose("[fold]")));
  }
  if (has_test_file) {
    const std::span<const Index> test = study.problem.every_row().subspan(data.own_rows);
    return {study.problem.every_row(), {{{test.begin(), test.end()}, first_indices(data.own_rows)}}, "test file", true};
  }
  if (!data.folds.empty()) {
    if (!data.times.empty()) {
      throw InvalidInput(compose(
          "[fold] trains on all the other folds, later ones too, which [time] forbids. Leave one of them out."));
    }
    Rows by_fold = data.rows();
    by_fold.groups = data.folds;
    return {study.problem.own_rows(), draw(study, defaults::given_folds, by_fold, 0), "the given folds", true};
  }
  if (study.problem.options().split.empty() && data.own_rows < 10) {
    throw InvalidInput(
        compose("the data have only {}, which is too few to estimate an error from.\nAdd rows, or pass [split loo] to "
                "go on all the same.",
                counted(data.own_rows, "row")));
  }
  OuterSplits outer = split_rows(study, study.problem.own_rows());
  warn_of_rare_classes(study, outer.splits);
  warn_of_mixed_dates(study, outer.splits);
  if (const Index distinct = distinct_split_count(outer.splits); distinct < std::ssize(outer.splits)) {
    study.diagnostics.note(fmt::format("Only {} of the {} differ, and intervals and tests count each of those once.",
                                       distinct, counted(std::ssize(outer.splits), "split")));
  }
  return outer;
}

void share_own_splits(const Study& study, OuterSplits& outer) {
  const StudyOptions& options = study.problem.options();
  if (outer.given || options.estimator.empty() == options.comparison.empty()) return;
  const Methods methods(study, outer);
  const bool estimator_leads = options.comparison.empty();
  const std::string& name = estimator_leads ? methods.estimator_name : methods.comparison_name;
  Splits own = estimator_leads ? planned(study, outer, methods.estimator, compose("[estimator {}]", name))
                               : planned(study, outer, methods.comparison, compose("[comparison {}]", name));
  if (own.empty() || std::any_of(own.begin(), own.end(), [](const Split& split) { return split.auxiliary; })) return;
  outer.splits = std::move(own);
  outer.name = "the splits of " + name;
}

Methods::Methods(const Study& study, const OuterSplits& outer)
    : estimator_name(or_default(study.problem.options().estimator, defaults::estimator(std::ssize(outer.splits)))),
      comparison_name(
          or_default(study.problem.options().comparison,
                     defaults::comparison(
                         std::ssize(outer.splits),
                         go_forward_in_time(study.problem.data().first_rows(std::ssize(outer.rows)), outer.splits),
                         study.problem.loss_instance().component().description()))),
      estimator(study.configure("estimator", estimator_name)),
      comparison(study.configure("comparison", comparison_name)) {}

Resampling::Resampling(const Study& study, const Methods& methods, OuterSplits outer, bool compares)
    : study_(study),
      methods_(methods),
      outer_(std::move(outer)),
      compares_(compares),
      splits_(planned(study, outer_, methods.estimator, compose("[estimator {}]", methods.estimator_name))) {
  const Splits for_comparison =
      compares ? planned(study, outer_, methods.comparison, compose("[comparison {}]", methods.comparison_name))
               : Splits();
  if (!splits_.empty() && !outer_.given) outer_.name = "the splits of " + methods.estimator_name;
  const bool shared = !compares || splits_ == for_comparison;
  if (splits_.empty()) splits_ = outer_.splits;
  const std::size_t estimating_count = splits_.size();
  if (!shared) {
    const Splits& more = for_comparison.empty() ? outer_.splits : for_comparison;
    splits_.insert(splits_.end(), more.begin(), more.end());
    comparing_.emplace(study.problem.data(), outer_.rows, std::span(splits_).subspan(estimating_count));
  }
  estimating_.emplace(study.problem.data(), outer_.rows, std::span(splits_).first(estimating_count));
}

Design Resampling::design(const Rows& rows, std::span<const Split> splits, const LossHandle& loss) const {
  return {rows, splits, outer_.given, loss, study_.problem.options().level};
}

void Resampling::describe(PlanInfo& plan) const {
  const std::span<const Split> own = estimating().splits();
  plan.split = outer_.name;
  plan.splits = std::count_if(own.begin(), own.end(), [](const Split& split) { return !split.auxiliary; });
  plan.stratified = own.front().stratified;
  plan.estimator = methods_.estimator_name;
  if (compares_) plan.comparison = methods_.comparison_name;
  if (comparing_) {
    study_.diagnostics.note(
        fmt::format("{} and {} use different splits, so a difference need not equal that of the two errors.",
                    methods_.estimator_name, methods_.comparison_name));
  }
}

Estimate Resampling::estimate(const LossHandle& loss, const Scored& scored, const Call& call) const {
  if (!std::isfinite(scored.value) || (scored.is_pooled && !methods_.estimator.component().has(can::pool)))
    return {.value = scored.value};
  return methods_.estimator.estimate(design(estimating().all(), estimating().splits(), loss), scored.outcomes, call);
}

Difference Resampling::compare(const Scored& a, const Scored& b, const Call& call, Index contrasts) const {
  if (!is_testable(a) || !is_testable(b)) return {.value = a.value - b.value};
  Design judged = design(comparing().all(), comparing().splits(), study_.problem.loss());
  if (contrasts > 1) judged.level = 1 - (1 - judged.level) / static_cast<double>(contrasts);
  return methods_.comparison.compare(judged, a.outcomes, b.outcomes, call);
}

std::string estimand_name(Estimand estimand) {
  return estimand == Estimand::fitted_risk        ? "fitted-risk"
         : estimand == Estimand::split_risk       ? "split-risk"
         : estimand == Estimand::next_period_risk ? "next-period-risk"
                                                  : "expected-risk";
}

}  // namespace foldwise
