#include "study/tuning/blending.hpp"

#include <fmt/core.h>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "pipeline/outputs.hpp"
#include "study/tuning/setting_score.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The inner splits are dealt into at most this many parts, to cross-fit the weights.
constexpr Index most_parts = 5;

/// A model whose probabilities need a calibration fit joins only if the loss needs them anyway. Otherwise, asking for a
/// metric such as the log loss would change the blend's members.
bool can_be_mixed(const Problem& problem, const Procedure& procedure) {
  const Component& model = procedure.model();
  return problem.data().class_count() == 0 || procedure.for_loss.outputs.probabilities ||
         (model.has(can::probabilities) && !model.has(can::calibrates));
}

void take_members(Procedure& blend, const std::vector<Procedure>& members) {
  if (blend.grid.settings.size() > 1)
    throw InvalidInput(fmt::format(
        "{} mixes models, and cannot be searched itself. Give each of its parameters one value.", blend.label));
  blend.members = members;
  blend.tuning_rows = members.front().tuning_rows;
  for (const Procedure& member : members) {
    const bool has_no_cap = blend.tuning_rows == 0 || member.tuning_rows == 0;
    blend.tuning_rows = has_no_cap ? 0 : std::max(blend.tuning_rows, member.tuning_rows);
    blend.row_bytes = std::max(blend.row_bytes, member.row_bytes);
  }
}

/// The loss that the weights minimize. The error rate and the AUC move in steps that are too coarse to show a small
/// gain, so the log loss stands in for them.
Instance loss_for_weights(const Problem& problem) {
  const LossHandle& loss = problem.loss();
  const bool is_smooth = problem.data().class_count() == 0 ||
                         (loss.has(can::probabilities) && !loss.has(can::per_set) && !loss.has(can::scores));
  return is_smooth ? problem.loss_instance()
                   : problem.catalog()->configure("loss", defaults::blending_loss, Call(problem.services()));
}

/// Chooses weights for some members, from their predictions on some of the inner splits.
class WeightChooser {
 public:
  WeightChooser(const Problem& problem, const Procedure& blend, std::span<const TunedMember> members,
                std::span<const Index> rows, const TestSets& tests)
      : tests_(tests),
        call_(problem.services(), problem.seed_for("blend", rows)),
        method_(configure(blend.model(), blend.grid.settings.front(), call_)),
        loss_(loss_for_weights(problem)) {
    for (const TunedMember& member : members) {
      std::vector<Predictions> by_split;
      for (const FitCell& cell : member.cells) by_split.emplace_back(cell.details->predictions.view()).scores = {};
      pooled_.push_back(tests.pool(by_split));
    }
  }

  /// The weights that are best on the splits for which `counts` is true. Empty if those splits have no test rows.
  [[nodiscard]] std::vector<double> weigh(const std::function<bool(Index split)>& counts) const {
    Indices positions;
    for (Index split = 0, position = 0; split < tests_.count(); ++split) {
      const Index end = position + (tests_.splits()[split].auxiliary ? 0 : tests_.test(split).count());
      for (; position < end; ++position) {
        if (counts(split)) positions.push_back(position);
      }
    }
    if (positions.empty()) return {};
    std::vector<PredictionStore> stores;
    for (const PredictionStore& all : pooled_) stores.push_back(PredictionStore::subset(all.view(), positions));
    std::vector<Predictions> views;
    std::ranges::transform(stores, std::back_inserter(views), &PredictionStore::view);
    return method_.weigh({RowSubset(tests_.pooled(), positions).view(), views, as_loss(loss_)}, call_);
  }

 private:
  const TestSets& tests_;
  Call call_;
  BlendHandle method_;
  Instance loss_;
  std::vector<PredictionStore> pooled_;  ///< One a member.
};

/// `weights[i]` belongs to `members[usable[i]]`. Members of weight 0 are left out.
Choice choice_with(std::span<const double> weights, std::span<const TunedMember> members, const Indices& usable) {
  Choice choice;
  for (std::size_t place = 0; place < usable.size(); ++place) {
    if (weights[place] > 0) choice.members.push_back({usable[place], members[usable[place]].choice, weights[place]});
  }
  std::ranges::stable_sort(choice.members, std::greater(), &Choice::Member::weight);
  return choice;
}

/// Scores a blend on the inner splits. Split s is mixed with the weights of `choices[s % choices.size()]`.
Score score_blend(const Problem& problem, const Procedure& blend, std::span<const Choice> choices,
                  std::span<const TunedMember> members, std::span<const Index> rows, const TestSets& tests) {
  std::vector<FitCell> cells(tests.count());
  std::vector<const FitCell*> pointers;
  for (Index split = 0; split < tests.count(); ++split) {
    const Choice& choice = choices[split % std::ssize(choices)];
    std::vector<const FitCell*> mixed;
    for (const Choice::Member& member : choice.members) mixed.push_back(&members[member.position].cells[split]);
    cells[split] = blended_cell(problem, blend, choice, mixed, rows, tests.splits()[split], blend.for_loss);
    pointers.push_back(&cells[split]);
  }
  return score_setting(problem, blend, tests, pointers);
}

/// "0.52 boost, 0.28 svm, 0.20 ridge"
std::string weights_text(const NamedNumbers& weights) {
  std::string text;
  for (const auto& [label, weight] : weights)
    text += fmt::format("{}{:.2f} {}", text.empty() ? "" : ", ", weight, label);
  return text;
}

}  // namespace

void find_members(const Study& study, std::vector<Procedure>& procedures) {
  if (std::ranges::none_of(procedures, &Procedure::is_blend)) return;
  const bool by_default = study.problem.options().models.empty();
  std::vector<Procedure> members;
  std::vector<std::string> left_out;
  for (const Procedure& one : procedures) {
    if (!one.learns_from_features()) continue;
    if (can_be_mixed(study.problem, one)) {
      members.push_back(one);
    } else {
      left_out.push_back(one.label);
    }
  }
  if (by_default && members.size() < 2) {
    std::erase_if(procedures, std::mem_fn(&Procedure::is_blend));
    return study.diagnostics.note("Left out blend, since fewer than two models have probabilities or numbers to mix.");
  }
  if (members.empty()) {
    throw InvalidInput(compose(
        "blend mixes probabilities, and no other model of this run gives them under this loss.\nAdd a [model] that "
        "does, such as logistic, or pass [loss log]."));
  }
  if (!by_default && !left_out.empty()) {
    study.diagnostics.note(
        fmt::format("blend does without {}, for want of probabilities under this loss.", listing(left_out, "and")));
  }
  for (Procedure& one : procedures) {
    if (one.is_blend()) take_members(one, members);
  }
}

void require_no_blend(std::span<const Procedure> procedures, std::string_view command) {
  if (std::ranges::none_of(procedures, &Procedure::is_blend)) return;
  throw InvalidInput(
      fmt::format("{} tries settings, and blend has none: it mixes other models. Use compare or fit.", command));
}

Choice choose_blend(const Problem& problem, const Procedure& blend, std::span<const TunedMember> members,
                    std::span<const Index> rows, const TestSets& tests) {
  Indices usable = first_indices(std::ssize(members));
  std::erase_if(usable, [&](Index member) { return members[member].cells.empty(); });
  if (usable.empty()) return {.failure = "every one of its members failed in tuning"};
  const WeightChooser chooser(problem, blend, gather(members, usable), rows, tests);
  Choice choice = choice_with(chooser.weigh([](Index /*split*/) { return true; }), members, usable);
  choice.setting = blend.grid.settings.front();
  choice.text = weights_text(weights_by_label(blend, choice));

  // The blend's error on the rows that chose its weights is optimistic: no member could beat it there. So it is also
  // cross-fitted, which scores each part of the splits with weights from the other parts. That error is noisier, and
  // alone it would often prefer a lucky member to a good blend, so the two errors are averaged.
  std::vector<Choice> cross_fitted;
  for (Index part = 0; part < std::min(tests.count(), most_parts); ++part) {
    const std::vector<double> weights = chooser.weigh([&](Index split) { return split % most_parts != part; });
    cross_fitted.push_back(weights.empty() ? choice : choice_with(weights, members, usable));
  }
  const Score own = score_blend(problem, blend, {&choice, 1}, members, rows, tests);
  choice.threshold = own.threshold;
  choice.inner_error = (own.error + score_blend(problem, blend, cross_fitted, members, rows, tests).error) / 2;
  return choice;
}

FitCell blended_cell(const Problem& problem, const Procedure& blend, const Choice& choice,
                     std::span<const FitCell* const> cells, std::span<const Index> rows, const Split& split,
                     const Request& request) {
  WeightedPredictions parts;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    const Choice::Member& member = choice.members[place];
    if (cells[place]->failed()) {
      return FitCell::failure(fmt::format("its member {} failed: {}", blend.members[member.position].label,
                                          cells[place]->details->failure));
    }
    parts.emplace_back(cells[place]->details->predictions.view(), member.weight);
  }
  if (split.test.empty()) return {};
  FitCell::Details details{.predictions = mixture_of(parts)};
  if (request.outputs.scores) add_scores(details.predictions);
  const Call call(problem.services());
  const RowSubset test(problem.data().rows(), gather(rows, split.test));
  if (request.decides) {
    const RowSubset training(problem.data().rows(), gather(rows, split.training_rows(std::ssize(rows))));
    apply_rule(problem.loss(), {test.view().class_names, training.view().class_shares()}, details.predictions, call);
  }
  const double error = problem.loss().error(test.view(), details.predictions.view(), call);
  return {error, std::make_shared<const FitCell::Details>(std::move(details))};
}

NamedNumbers weights_by_label(const Procedure& blend, const Choice& choice) {
  NamedNumbers weights;
  for (const Choice::Member& member : choice.members)
    weights.emplace_back(blend.members[member.position].label, member.weight);
  return weights;
}

}  // namespace foldwise
