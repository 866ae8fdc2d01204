#include "study/tuning/inner_splits.hpp"

#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/splitting.hpp"
#include "study/tuning/sampling.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The effective number of rows. With two classes, the noise in an error comes mostly from the rarer one, so the count
/// is at most 20 times the size of that class.
Index evidence_in(const Rows& rows) {
  return rows.class_count() == 2 ? std::min(unit_count(rows), 20 * rarest_class_units(rows)) : unit_count(rows);
}

std::string inner_spec(const Problem& problem, const Indices& sample, bool thrifty) {
  const StudyOptions& options = problem.options();
  if (!options.inner.empty()) return options.inner;
  const RowSubset subset(problem.data().rows(), sample);
  const Rows rows = subset.view();
  const Index units = unit_count(rows);
  const std::string unordered = thrifty ? defaults::thrifty_split(units, evidence_in(rows), options.effort) : "";
  // If all the rows have the same time, no split can train on the future, so ordinary folds will do.
  const Index times = time_count(rows);
  return times == 1 ? defaults::inner_split(units, 0)
                    : defaults::inner_split(units, times, parse_spec(options.split), unordered);
}

Splits draw_inner(const Problem& problem, const Indices& sample, const std::string& spec, Index training_count) {
  const RowSubset subset(problem.data().rows(), sample);
  const Call call(problem.services(), problem.seed_for("inner", sample));
  try {
    Rows view = subset.view();
    const Instance splitter = problem.catalog()->configure("splitter", spec, call);
    if (!splitter.component().has(can::times) && time_count(view) == 1) view.times = {};
    return draw_splits(splitter, view, call);
  } catch (const InvalidInput& error) {
    throw InvalidInput(
        compose("tuning cannot split a training set of {}: {}\nChange [inner], or give each parameter one value.",
                counted(training_count, "row"), error.what()));
  }
}

}  // namespace

InnerSplits::InnerSplits(const Problem& problem, const Indices& training, Index cap, bool thrifty)
    : rows(sample_rows(problem, training, cap)),
      spec(inner_spec(problem, rows, thrifty)),
      splits(draw_inner(problem, rows, spec, std::ssize(training))),
      pointers(pointers_to(splits)),
      tests(problem.data(), rows, splits) {}

}  // namespace foldwise
