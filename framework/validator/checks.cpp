#include "validator/checks.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <map>

#include "kinds.hpp"
#include "registry/blend_handle.hpp"
#include "registry/guarded_call.hpp"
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
  expect(!description.has(can::on_target) || description.has(can::regression),
         "it works on the target, which only regression allows, but does not declare regression");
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

/// Skips the check if the host rejects the component's answers. A check of its kind reports that, so that one fault
/// fails one check.
Check for_sound_answers(const char* name, void (*check)(const Subject&, const Exercise&), const Exercise& exercise) {
  return {name, [=](const Subject& subject) {
            try {
              check(subject, exercise);
            } catch (const Breach&) {
              throw Skip{"the host refuses its answers, as a later check shows"};
            }
          }};
}

bool fails(const Check& check, const Subject& subject) {
  try {
    check.run(subject);
  } catch (const Skip&) {
    return false;
  } catch (const std::exception&) {
    return true;
  }
  return false;
}

/// Wraps `check` so that its failure becomes a skip if one of `basics` fails too.
Check resting_on(std::vector<Check> basics, const Check& check) {
  return {check.name, [basics = std::move(basics), check](const Subject& subject) {
            try {
              check.run(subject);
            } catch (const std::exception&) {
              for (const Check& basic : basics) {
                if (fails(basic, subject)) throw Skip{std::string("it fails ") + basic.name + " first"};
              }
              throw;
            }
          }};
}

}  // namespace

void expect(bool holds, const std::string& fault) {
  if (!holds) throw Failure(fault);
}

void expect_cancellable(const Subject& subject, const std::function<void(const Context&)>& work) {
  using namespace std::chrono_literals;
  std::atomic<bool> cancel = false;
  std::future<void> running = std::async(std::launch::async, [&] {
    try {
      work(Call({subject.services.catalog, &cancel}));
    } catch (const Cancelled&) {
      expect(cancel, "it reported a cancellation that nobody asked for");
    }
  });
  running.wait_for(50ms);
  cancel = true;
  expect(running.wait_for(2s) == std::future_status::ready,
         "it went on for seconds after being cancelled; call throw_if_cancelled in its loops");
  running.get();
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

Check side_column_check(const Exercise& exercise) {
  return {"side-columns", [=](const Subject& subject) {
            if (std::ranges::count(subject.component.description().parameters, ParameterType::column,
                                   &Parameter::type) == 0)
              throw Skip{"no parameter names a column"};
            for_each_case(subject, [&](const Instance& instance, Specimen& specimen) {
              const std::vector<double> alone = exercise(subject, instance, specimen, Call(subject.services));
              add_made_up_side(specimen, "another component's", false);
              expect(disagreement(alone, exercise(subject, instance, specimen, Call(subject.services))) == 0,
                     "a further side column changed its answer; find each column by its name");
            });
          }};
}

CheckSuite suite_of(const std::string& kind) {
  static const std::map<std::string, CheckSuite (*)()> suites{
      {"model", model_suite},         {"step", step_suite},
      {"search", search_suite},       {"loss", loss_suite},
      {"splitter", splitter_suite},   {"criterion", criterion_suite},
      {"estimator", estimator_suite}, {"comparison", comparison_suite},
      {"generator", generator_suite}};
  return suites.contains(kind) ? suites.at(kind)() : CheckSuite();
}

CheckSuite suite_of(const Component& component) {
  return component.kind() == Model::kind && is_blend(component) ? blend_suite() : suite_of(component.kind());
}

std::vector<Check> checks_for(const CheckSuite& suite) {
  std::vector<Check> checks{{"declarations", check_declarations}};
  if (!suite.exercise) return checks;
  std::vector<Check> basics;
  for (const Check& basic : suite.basics) {
    checks.push_back(resting_on(basics, basic));
    basics.push_back(basic);
  }
  for (const auto& [name, check] : {std::pair{"same-seed", &check_same_seed},
                                    {"concurrent-use", &check_concurrency},
                                    {"inputs-untouched", &check_inputs}}) {
    checks.push_back(resting_on(basics, for_sound_answers(name, check, suite.exercise)));
  }
  for (const Check& check : suite.checks) checks.push_back(resting_on(basics, check));
  return checks;
}

}  // namespace foldwise
