#include "validator/subject.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>
#include <foldwise/splitter.hpp>
#include <foldwise/transform.hpp>

#include "data/schema.hpp"
#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/guarded_call.hpp"
#include "registry/guarded_loss.hpp"
#include "registry/ranges.hpp"
#include "system/digest.hpp"
#include "text/words.hpp"
#include "validator/step_rows.hpp"

namespace foldwise {
namespace {

/// Every mix of numbers and levels is tried for this many side columns. Any further ones hold numbers.
constexpr std::size_t most_mixed_sides = 4;

/// Moves made-up targets into the domain of a loss. A user's targets outside it skip the check, with the reason.
void suit_targets(const Instance& instance, Specimen& specimen) {
  if (instance.guarded_loss() == nullptr || specimen.class_count > 0) return;
  const Range& domain = instance.guarded_loss()->domain().targets;
  for (double& target : specimen.targets) {
    if (specimen.made_up) target = moved_into(domain, target);
    if (!contains(domain, target))
      throw Skip{compose("it needs each target to be {}, but [data] has {}", range_text(domain), target)};
  }
}

std::vector<Setting> settings_for(const Subject& subject, const Specimen& specimen) {
  const SearchSpace search(subject.component, subject.spec());
  const DataSummary summary = summary_of(3 * std::ssize(specimen.targets) / 4, specimen.columns, specimen.class_count);
  try {
    return search.grid(&summary, Call(subject.services)).settings;
  } catch (const Breach&) {
    if (!subject.component.offers(FW_MODEL_PORTFOLIO)) throw;
    throw Skip{"the host refuses its portfolio"};
  }
}

void add_user_side(Specimen& specimen, const Excerpt& excerpt, const std::string& name) {
  const auto found = std::ranges::find(excerpt.raw_columns, name, &Excerpt::RawColumn::name);
  if (found == excerpt.raw_columns.end() || found->cells.empty()) {
    throw InvalidInput(
        compose("[with] names the column {}, which is no feature of [data] with numbers or levels", in_quotes(name)));
  }
  if (std::ranges::any_of(found->cells, [](double cell) { return std::isnan(cell); }))
    throw InvalidInput(compose("the column {} of [data] has gaps, which a side column cannot have", in_quotes(name)));
  specimen.add_side({name, {name, !found->levels.empty(), found->levels}}, found->cells);
}

}  // namespace

Subject::Subject(const Component& tested, const Services& host, const std::string& typed_spec,
                 const std::optional<Excerpt>& user_rows, Exercise exercise)
    : component(tested),
      services(host),
      excerpt(user_rows),
      spec_(parse_spec(typed_spec)),
      exercise_(std::move(exercise)) {
  std::vector<std::string> unnamed;
  for (const Parameter& parameter : component.description().parameters) {
    if (parameter.type != ParameterType::column) continue;
    if (!spec_.values_of(parameter.name).empty()) return;
    if (parameter.default_value.empty() && parameter.default_search.empty()) unnamed.push_back(parameter.name);
  }
  added_ = std::move(unnamed);
  for (const std::string& name : added_) spec_.assignments.push_back({name, name});
}

Subject Subject::with(const Spec::Assignment& assignment) const {
  Subject changed = *this;
  changed.spec_.assignments.push_back(assignment);
  changed.needs_.reset();
  return changed;
}

void Subject::needs(Capabilities capability, const char* name) const {
  if (!component.has(capability)) throw Skip{std::string("it does not declare ") + name};
}

std::vector<std::string> Subject::side_names() const {
  std::vector<std::string> names;
  if (std::ranges::count(component.description().parameters, ParameterType::column, &Parameter::type) == 0)
    return names;
  for (const Axis& axis : SearchSpace(component, spec_).axes(nullptr, Call(services))) {
    for (const Value& value : axis.values) {
      if (axis.parameter->type == ParameterType::column && std::ranges::count(names, value.text) == 0)
        names.push_back(value.text);
    }
  }
  return names;
}

bool Subject::accepts(const Needs& needs) const {
  const std::optional<Excerpt> no_rows;
  Subject trial(component, services, component.name(), no_rows, exercise_);
  std::tie(trial.spec_, trial.added_, trial.needs_) = std::tie(spec_, added_, needs);
  try {
    for_each_case(trial, [&](const Instance& one, Specimen& rows) { exercise_(trial, one, rows, Call(services)); });
  } catch (const InvalidInput&) {
    return false;
  } catch (...) {
    return true;  // A failure is not a refusal. The checks will report it.
  }
  return true;
}

const Subject::Needs& Subject::found_needs() const {
  if (needs_) return *needs_;
  const bool fits_numbers = component.has(can::regression) && component.called_by() == CalledBy::tasks;
  const unsigned mixes = 1U << std::min(side_names().size(), most_mixed_sides);
  std::vector<Needs> guesses;
  for (const bool named_columns : {false, true}) {
    for (unsigned categories = 0; categories < mixes && (named_columns || !added_.empty()); ++categories) {
      guesses.push_back({false, false, categories, named_columns});
      if (fits_numbers) guesses.push_back({true, false, categories, named_columns});
      if (component.has(can::on_numbers | can::unscaled)) guesses.push_back({false, true, categories, named_columns});
    }
  }
  const auto found =
      std::ranges::find_if(guesses, [&](const Needs& one) { return guesses.size() == 1 || accepts(one); });
  return needs_.emplace(found != guesses.end() ? *found : Needs{.named_columns = true});
}

void Subject::add_sides(Specimen& specimen) const {
  unsigned categories = found_needs().categories;
  for (const std::string& name : side_names()) {
    const bool is_typed = std::ranges::any_of(spec_.assignments, [&](const Spec::Assignment& one) {
      const auto is_name = [&](std::string_view value) { return unescape(value) == name; };
      return std::ranges::count(added_, one.key) == 0 && std::ranges::any_of(cut_unescaped(one.values, ','), is_name);
    });
    if (is_typed && !specimen.made_up) {
      add_user_side(specimen, *excerpt, name);
    } else {
      add_made_up_side(specimen, name, (categories & 1U) != 0);
    }
    categories >>= 1U;
  }
}

Specimen Subject::specimen(Index rows, Index columns, Index classes, std::uint64_t seed) const {
  Specimen made(rows, columns, classes, seed);
  if (classes == 0 && found_needs().positive_targets) {
    for (double& target : made.targets) target = std::ceil(4 * std::exp(target / 2));
  }
  if (found_needs().positive_features) {
    for (double& cell : made.features) cell = std::exp(cell);
  }
  add_sides(made);
  return made;
}

std::optional<Specimen> Subject::user_specimen() const {
  if (!excerpt) return std::nullopt;
  const Index task = std::min<Index>(std::ssize(excerpt->classes), 3);
  if (component.kind() != Splitter::kind && std::ranges::count(class_counts_of(component.description()), task) == 0)
    return std::nullopt;
  std::optional<Specimen> rows = component.kind() == Step::kind ? step_rows(component, *excerpt) : Specimen(*excerpt);
  if (rows) add_sides(*rows);
  return rows;
}

std::vector<Specimen> Subject::specimens() const {
  std::vector<Specimen> all;
  if (std::optional<Specimen> rows = user_specimen()) {
    all.push_back(std::move(*rows));
  } else {
    for (const Index classes : class_counts_of(component.description())) {
      const Specimen numbers = specimen(120, 4, classes);
      all.push_back(component.kind() == Step::kind ? step_rows(component, numbers) : numbers);
    }
  }
  for (Specimen& one : all) {
    if (component.kind() == Model::kind) one.loss = loss(defaults::loss(one.class_count > 0));
  }
  return all;
}

std::shared_ptr<const Instance> Subject::loss(const std::string& loss_spec) const {
  return std::make_shared<const Instance>(services.catalog->configure(Loss::kind, loss_spec, Call(services)));
}

Instance Subject::instance(const Setting& setting) const {
  try {
    return {component, setting, Call(services)};
  } catch (const InvalidInput&) {
    const auto& parameters = component.description().parameters;
    const auto lacking = std::ranges::find_if(
        parameters, [&](const Parameter& one) { return one.active_when.empty() && !setting.has(one.name); });
    if (lacking == parameters.end()) throw;
    throw Skip{compose("it has no default for {0}; pass [with {1}:{0}=VALUE]", lacking->name, component.name())};
  }
}

std::vector<Instance> Subject::instances(const Specimen& specimen, std::size_t steps) const {
  const std::vector<Setting> settings = settings_for(*this, specimen);
  std::vector<Instance> some;
  const std::size_t stride = std::max<std::size_t>(1, (settings.size() - 1) / steps);
  for (std::size_t index = 0; index < settings.size(); index += stride) some.push_back(instance(settings[index]));
  if (added_.empty() || found_needs().named_columns) return some;
  // Its column parameters are optional, so one instance is tried without them.
  Setting bare = settings.front();
  std::erase_if(bare.values, [&](const Value& value) { return std::ranges::count(added_, value.name) > 0; });
  some.emplace_back(component, bare, Call(services));
  return some;
}

void for_each_case(const Subject& subject, const std::function<void(const Instance&, Specimen&)>& body) {
  for (const Specimen& original : subject.specimens()) {
    for (const Instance& instance : subject.instances(original)) {
      Specimen specimen = original;
      suit_targets(instance, specimen);
      body(instance, specimen);
    }
  }
}

void add_made_up_side(Specimen& specimen, const std::string& name, bool categorical) {
  Random random(Digest().add(name).seed());
  std::vector<double> cells(specimen.targets.size());
  for (double& cell : cells) cell = categorical ? std::floor(3 * random.uniform()) : 0.5 + 2 * random.uniform();
  Feature column{name, categorical};
  if (categorical) column.levels = {"east", "north", "west"};
  specimen.add_side({name, column}, cells);
}

}  // namespace foldwise
