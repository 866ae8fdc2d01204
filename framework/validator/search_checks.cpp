#include <fmt/core.h>

#include "text/words.hpp"
#include "validator/checks.hpp"
#include "validator/search_trials.hpp"

namespace foldwise {
namespace {

/// A search may refuse a domain when it is asked for a forecast, but it must accept at least one.
std::vector<MadeUpDomain> accepted_domains(const SearchHandle& search) {
  std::vector<MadeUpDomain> accepted;
  std::string refusal;
  for (MadeUpDomain& one : made_up_domains()) {
    try {
      std::ignore = search.forecast(one.domain);
      accepted.push_back(std::move(one));
    } catch (const InvalidInput& error) {
      refusal = error.what();
    }
  }
  expect(!accepted.empty(), "it refused every domain: " + refusal);
  return accepted;
}

std::vector<double> proposed_numbers(const Subject& /*subject*/, const Instance& instance, const Specimen& /*specimen*/,
                                     const Context& context) {
  const SearchHandle search(instance);
  std::vector<double> numbers;
  for (const MadeUpDomain& one : accepted_domains(search)) {
    const RunSummary summary = run_search(search, one.domain, bowl, context);
    numbers.insert(numbers.end(), summary.numbers.begin(), summary.numbers.end());
  }
  return numbers;
}

using RunJudge = std::function<void(const RunSummary&, const Forecast&)>;

/// Runs the search on each domain that it accepts. SearchHandle validates every proposal, as it does in a study.
void judge_runs(const Subject& subject, const Landscape& landscape, const RunJudge& judge = {}) {
  for (const Instance& instance : subject.instances(subject.specimens().front())) {
    const SearchHandle search(instance);
    for (const MadeUpDomain& one : accepted_domains(search)) {
      try {
        const RunSummary summary = run_search(search, one.domain, landscape, Call(subject.services));
        if (judge) judge(summary, search.forecast(one.domain));
      } catch (const std::runtime_error& fault) {
        throw Failure(fmt::format("on {}: {}", one.name, fault.what()));
      }
    }
  }
}

void expect_finisher(const RunSummary& summary, const Forecast& /*forecast*/) {
  expect(summary.has_finisher, "it tried no point on every split, so the host has none to choose");
}

void check_proposals(const Subject& subject) { judge_runs(subject, bowl); }

void check_every_split(const Subject& subject) { judge_runs(subject, bowl, expect_finisher); }

/// First about a third of the points fail, scattered over the domain, and then all of them.
void check_failed_fits(const Subject& subject) {
  const auto some_fail = [](const Domain& domain, const Point& point, Index split) {
    return std::fmod(1e4 * bowl(domain, point, 0), 3) < 1 ? infinity : bowl(domain, point, split);
  };
  judge_runs(subject, some_fail, [](const RunSummary& summary, const Forecast& /*forecast*/) {
    expect(summary.has_sound_finisher || !summary.has_sound_point,
           "it finished only points that failed, though others did not; an infinite error is the worst");
  });
  judge_runs(subject, [](const Domain& /*domain*/, const Point& /*point*/, Index /*split*/) { return infinity; });
}

/// First the error is undefined (NaN) on the even splits, and then on all of them.
void check_undefined_errors(const Subject& subject) {
  for (const Index period : {2, 1}) {
    const auto landscape = [period](const Domain& domain, const Point& point, Index split) {
      return split % period == 0 ? undefined : bowl(domain, point, split);
    };
    judge_runs(subject, landscape, expect_finisher);
  }
}

void check_forecast(const Subject& subject) {
  judge_runs(subject, bowl, [](const RunSummary& summary, const Forecast& forecast) {
    const auto is_near = [](Index one, Index other) { return one <= 3 * other && other <= 3 * one; };
    expect(is_near(forecast.candidates, summary.totals.candidates) && is_near(forecast.fits, summary.totals.fits),
           fmt::format("it forecast {} and {}, but proposed {} and {}", counted(forecast.candidates, "candidate"),
                       counted(forecast.fits, "fit"), summary.totals.candidates, summary.totals.fits));
  });
}

}  // namespace

CheckSuite search_suite() {
  return {.exercise = proposed_numbers,
          .checks = {{"failed-fits", check_failed_fits},
                     {"undefined-errors", check_undefined_errors},
                     {"forecast", check_forecast}},
          .basics = {{"proposals", check_proposals}, {"every-split", check_every_split}}};
}

}  // namespace foldwise
