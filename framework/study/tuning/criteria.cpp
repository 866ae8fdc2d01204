#include "study/tuning/criteria.hpp"

#include <algorithm>

#include "text/ordering.hpp"

namespace foldwise {
namespace {

/// Why the cell cannot be rated; empty if it can. Behind a step such as `select`, the model's count of parameters would
/// ignore the search that chose its columns.
std::string obstacle_to_rating(const FitCell& cell) {
  if (cell.failed()) return cell.details->failure;
  return cell.details->behind_steps ? "it counts only what the model learns, and not what its steps do" : "";
}

}  // namespace

Request facts_request(const Procedure& procedure) {
  Request request = procedure.for_loss;
  request.outputs.facts = true;
  request.predictions = false;
  return request;
}

Split resubstitution(Index row_count) { return {first_indices(row_count), first_indices(row_count)}; }

NamedNumbers facts_of(const Problem& problem, const FitCell& cell, Index rows) {
  const Range range = problem.loss().range();
  NamedNumbers facts{{FW_FACT_ROWS, rows},
                     {FW_FACT_TRAINING_ERROR, cell.error},
                     {FW_FACT_LOSS_LOW, range.low},
                     {FW_FACT_LOSS_HIGH, range.high}};
  facts.insert(facts.end(), cell.details->facts.begin(), cell.details->facts.end());
  return facts;
}

std::vector<Rating> rate_cells(const Study& study, const CriterionHandle& criterion, std::span<const FitCell> cells,
                               Index rows) {
  Candidates candidates{.loss = std::string(study.problem.loss().name()),
                        .class_count = study.problem.data().class_count(),
                        .weighted = !study.problem.data().weights.empty(),
                        .loss_capabilities = study.problem.loss_capabilities()};
  for (const FitCell& cell : cells) {
    if (obstacle_to_rating(cell).empty()) candidates.facts.push_back(facts_of(study.problem, cell, rows));
  }
  const Call call(study.problem.services());
  const std::vector<Rating> given = candidates.facts.empty() ? std::vector<Rating>() : criterion.rate(candidates, call);
  study.diagnostics.keep_warnings(call);
  std::vector<Rating> ratings;
  auto next = given.begin();
  for (const FitCell& cell : cells) {
    const std::string obstacle = obstacle_to_rating(cell);
    ratings.push_back(obstacle.empty() ? *next++ : Rating{.reason = obstacle});
  }
  return ratings;
}

NamedCriterion name_criterion(const Problem& problem, const std::string& name, Instance instance) {
  const Description& description = instance.component().description();
  const bool in_loss_units = description.has(can::loss_scale);
  return {{name, description.summary, in_loss_units},
          CriterionHandle(std::move(instance)),
          in_loss_units && problem.loss().has(can::higher_is_better)};
}

std::vector<NamedCriterion> plan_criteria(const Study& study, const SelectRule& rule) {
  std::vector<std::string> specs;
  const auto add = [&](const std::string& spec) {
    if (std::find(specs.begin(), specs.end(), spec) == specs.end()) specs.push_back(spec);
  };
  for (const std::string& spec : study.problem.options().criteria) {
    for (const Component& component : study.problem.catalog()->components()) {
      if (spec == "all" && component.kind() == "criterion") add(component.name());
    }
    if (spec != "all") add(spec);
  }
  if (rule.criterion) add(rule.name);

  std::vector<NamedCriterion> criteria;
  for (const std::string& spec : specs) {
    criteria.push_back(name_criterion(study.problem, name_among(spec, specs), study.configure("criterion", spec)));
    criteria.back().selects = rule.criterion && spec == rule.name;
  }
  return criteria;
}

Index pick_by(const NamedCriterion& criterion, std::vector<Entry> entries, std::span<const Rating> ratings) {
  for (std::size_t index = 0; index < entries.size(); ++index) entries[index].value = ratings[index].value;
  return pick_best(entries, criterion.higher_is_better);
}

}  // namespace foldwise
