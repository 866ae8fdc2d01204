// Results as text, JSON, HTML and CSV.
#pragma once

#include <foldwise/host/compare.hpp>
#include <foldwise/host/plugin_tools.hpp>
#include <foldwise/host/rank.hpp>
#include <foldwise/host/theory.hpp>
#include <foldwise/host/tune.hpp>
#include <variant>

namespace foldwise {

/// Components, for a report: in one line each, or in `detail`.
struct ComponentList {
  std::vector<ComponentInfo> components{};
  bool detail = false;
  std::vector<std::string> warnings{};
};

/// Any result converts to this. It borrows the result.
struct Reportable {
  template <class Result>
  Reportable(const Result& any) : result(&any) {}

  /// For the library's own use.
  std::variant<const CompareResult*, const TuneResult*, const FitResult*, const CurveResult*, const SimulateResult*,
               const BoundResult*, const ShatterResult*, const RankResult*, const Inspection*, const ComponentList*,
               const CheckResult*, const SavedModel::About*>
      result;
};

/// False if no model or setting of a study completed, or if a plugin failed a check.
FOLDWISE_API bool succeeded(const Reportable& result);

/// For a terminal of 100 columns. Warnings and notes are not part of it.
FOLDWISE_API std::string to_text(const Reportable& result, bool colour = false);

FOLDWISE_API std::string to_json(const Reportable& result);

/// One page that needs no network. Most figures need a study that was run with `details`.
FOLDWISE_API std::string to_html(const Reportable& result);

/// The held-out predictions of a study that was run with `details`: a line for each test row of each split.
FOLDWISE_API std::string predictions_csv(const CompareResult& result);

/// The CSV "split,row,role", with a line for each training and test row of each split. `write` gets it split by split.
FOLDWISE_API void write_splits_csv(const SplitListing& listing, const std::function<void(std::string_view)>& write);

}  // namespace foldwise
