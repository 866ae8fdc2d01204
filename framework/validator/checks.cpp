#include "validator/checks.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/splitter.hpp>
#include <future>
#include <map>

#include "defaults.hpp"
#include "kinds.hpp"
#include "options/messages.hpp"
#include "registry/guarded_call.hpp"
#include "registry/guarded_loss.hpp"
#include "registry/ranges.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

constexpr std::uint64_t usual_seed = 7;

void check_declarations(const Subject& subject) {
  const Description& description = subject.component.description();
  expect(!description.summary.empty(), "it has no summary");
  for (const Parameter& parameter : description.parameters) {
    for (const std::string& text : {parameter.default_value, parameter.default_search}) {
      if (!text.empty()) parse_values(parameter, text);
    }
  }
  const ComponentKind* kind = find_kind(subject.component.kind());
  expect(kind == nullptr || !kind->declares_tasks ||
             (description.capabilities & (can::regression | can::classification)) != 0,
         "it declares no task: add regression, binary or multiclass to its capabilities");
  expect(subject.component.kind() != Loss::kind || !description.has(can::regression) ||
             (description.capabilities & (can::scores | can::probabilities)) == 0,
         "it declares regression, and that it needs scores or probabilities, which only classes have");
}

void check_same_seed(const Subject& subject, const Exercise& exercise) {
  for_each_case(subject, [&](const Instance& instance, Specimen& specimen) {
    const std::vector<double> first = exercise(subject, instance, specimen, Call(subject.services, usual_seed));
    std::vector<double> second;
    with_threads(1, [&] { second = exercise(subject, instance, specimen, Call(subject.services, usual_seed)); });
    expect(disagreement(first, second) == 0,
           "two calls with one seed gave different numbers; use only the context's seed");
  });
}

void check_concurrency(const Subject& subject, const Exercise& exercise) {
  if (subject.component.has(can::serial)) throw Skip{"it declares that its calls must not overlap"};
  for_each_case(subject, [&](const Instance& instance, Specimen& specimen) {
    const auto answer = [&](Index variant) {
      const Indices all = first_indices(specimen.rows().count());
      const Specimen later_rows = specimen.subset(std::span(all).subspan(std::min(variant, std::ssize(all) - 1)));
      return exercise(subject, instance, later_rows, Call(subject.services, usual_seed + variant));
    };
    std::vector<std::vector<double>> alone;
    for (Index variant = 0; variant < 4; ++variant) alone.push_back(answer(variant));
    if (disagreement(alone[0], answer(0)) != 0) throw Skip{"its answers vary even on one thread"};
    std::vector<std::future<bool>> threads;
    for (Index variant = 0; variant < 4; ++variant) {
      threads.push_back(std::async(std::launch::async, [&, variant] {
        const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
        bool agrees = true;
        for (int round = 0; agrees && (round < 2 || std::chrono::steady_clock::now() < end); ++round)
          agrees = disagreement(alone[variant], answer(variant)) == 0;
        return agrees;
      }));
    }
    for (std::future<bool>& thread : threads)
      expect(thread.get(), "calls from several threads disturbed each other; keep no shared state, or declare serial");
  });
}

void check_inputs(const Subject& subject, const Exercise& exercise) {
  for_each_case(subject, [&](const Instance& instance, Specimen& specimen) {
    const Specimen lent = specimen.subset(first_indices(specimen.rows().count()));
    exercise(subject, instance, lent, Call(subject.services, usual_seed));
    expect(lent == specimen, "it wrote to its input, which is only lent to it");
  });
}

/// Made-up targets are moved into the domain of a loss. Real ones that lie outside it are the user's to know of.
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
  const SearchSpace search(subject.component, parse_spec(subject.spec));
  const DataSummary summary = summary_of(3 * std::ssize(specimen.targets) / 4, specimen.columns, specimen.class_count);
  try {
    return search.grid(&summary, Call(subject.services)).settings;
  } catch (const Breach&) {
    if (!subject.component.offers(FW_MODEL_PORTFOLIO)) throw;
    throw Skip{"the host refuses its portfolio"};
  }
}

/// A wrong answer is left to the checks of its kind, so that one fault fails one check.
Check for_sound_answers(const char* name, void (*check)(const Subject&, const Exercise&), const Exercise& exercise) {
  return {name, [=](const Subject& subject) {
            try {
              check(subject, exercise);
            } catch (const Breach&) {
              throw Skip{"the host refuses its answers, as a later check shows"};
            }
          }};
}

}  // namespace

void expect(bool holds, const std::string& fault) {
  if (!holds) throw Failure(fault);
}

void Subject::needs(Capabilities capability, const char* name) const {
  if (!component.has(capability)) throw Skip{std::string("it does not declare ") + name};
}

std::vector<Specimen> Subject::specimens() const {
  const Indices class_counts = class_counts_of(component.description());
  std::vector<Specimen> all;
  if (excerpt &&
      (component.kind() == Splitter::kind ||
       std::count(class_counts.begin(), class_counts.end(), std::min<Index>(std::ssize(excerpt->classes), 3)) > 0)) {
    all.emplace_back(*excerpt);
  } else {
    for (const Index classes : class_counts) all.emplace_back(120, 4, classes);
  }
  for (Specimen& specimen : all) {
    if (component.kind() == Model::kind) specimen.loss = loss(defaults::loss(specimen.class_count > 0));
  }
  return all;
}

std::shared_ptr<const Instance> Subject::loss(const std::string& loss_spec) const {
  return std::make_shared<const Instance>(services.catalog->configure(Loss::kind, loss_spec, Call(services)));
}

std::vector<Instance> Subject::instances(const Specimen& specimen, std::size_t steps) const {
  const Call call(services);
  const std::vector<Setting> settings = settings_for(*this, specimen);
  std::vector<Instance> some;
  for (std::size_t index = 0; index < settings.size();
       index += std::max<std::size_t>(1, (settings.size() - 1) / steps)) {
    try {
      some.emplace_back(component, settings[index], call);
    } catch (const InvalidInput& error) {
      const auto& parameters = component.description().parameters;
      const auto lacking = std::find_if(parameters.begin(), parameters.end(), [&](const Parameter& one) {
        return one.active_when.empty() && !settings[index].has(one.name);
      });
      if (lacking == parameters.end()) throw;
      throw Skip{compose("it has no default for {0}; pass [with {1}:{0}=VALUE]", lacking->name, component.name())};
    }
  }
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

double disagreement(std::span<const double> a, std::span<const double> b) {
  double largest = a.size() == b.size() ? 0 : infinity;
  for (std::size_t index = 0; index < std::min(a.size(), b.size()); ++index) {
    if (a[index] == b[index] || (std::isnan(a[index]) && std::isnan(b[index]))) continue;
    const double difference = std::abs(a[index] - b[index]) / std::max({1.0, std::abs(a[index]), std::abs(b[index])});
    largest = std::isnan(difference) ? infinity : std::max(largest, difference);
  }
  return largest;
}

Check judging(const char* name, const Exercise& exercise,
              const std::function<void(const Instance&, std::span<const double>)>& judge) {
  return {name, [=](const Subject& subject) {
            for_each_case(subject, [&](const Instance& instance, Specimen& specimen) {
              judge(instance, exercise(subject, instance, specimen, Call(subject.services)));
            });
          }};
}

std::vector<Check> checks_for(const std::string& kind) {
  static const std::map<std::string, Syllabus (*)()> syllabi{
      {"model", model_syllabus},         {"loss", loss_syllabus},           {"splitter", splitter_syllabus},
      {"criterion", criterion_syllabus}, {"estimator", estimator_syllabus}, {"comparison", comparison_syllabus},
      {"generator", generator_syllabus}};
  std::vector<Check> checks{{"declarations", check_declarations}};
  if (!syllabi.contains(kind)) return checks;
  const Syllabus syllabus = syllabi.at(kind)();
  for (const auto& [name, check] : {std::pair{"same-seed", &check_same_seed},
                                    {"concurrent-use", &check_concurrency},
                                    {"inputs-untouched", &check_inputs}}) {
    checks.push_back(for_sound_answers(name, check, syllabus.exercise));
  }
  checks.insert(checks.end(), syllabus.checks.begin(), syllabus.checks.end());
  return checks;
}

}  // namespace foldwise
