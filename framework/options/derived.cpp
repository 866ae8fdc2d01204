#include "options/derived.hpp"

#include "options/messages.hpp"

namespace foldwise {

Roles roles_to_assess(const OptionValues& options, bool chose_missing) {
  if (options.assess.columns.empty())
    throw InvalidInput(compose("there is nothing to assess. Name each model's column with [prediction] or [score]."));
  Roles roles = options.roles;
  for (const auto& [column, is_score] : options.assess.columns) {
    roles.features.push_back(column);
    if (!is_score) roles.predictions.push_back(column);
  }
  if (!chose_missing) roles.missing = Missing::error;
  return roles;
}

ShatterOptions shatter_options(const OptionValues& options) {
  const StudyOptions& study = options.study;
  if (study.models.size() != 1) throw InvalidInput(compose("shatter takes exactly one [model]."));
  ShatterOptions shatter = options.shatter;
  shatter.model = study.models.front();
  shatter.seed = study.seed;
  shatter.run = study.run;
  shatter.run.progress = nullptr;
  return shatter;
}

}  // namespace foldwise
