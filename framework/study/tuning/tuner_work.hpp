#pragma once

#include "registry/splitting.hpp"
#include "study/tuning/inner_splits.hpp"
#include "study/tuning/tuner.hpp"

namespace foldwise {

/// The state of tuning one procedure on one training set.
struct Tuner::Work {
  const Procedure* procedure;
  const Indices* rows;
  std::shared_ptr<const InnerSplits> own;     ///< The splits of its search; null if it needs none.
  std::shared_ptr<const InnerSplits> shared;  ///< The splits on which all models are ranked and blended.
  bool is_member;                             ///< Whether a blend may mix it.
  /// Its search runs on `shared`, so its choice needs no further fits there.
  bool searches_on_shared = false;
  Grid grid{};
  Choice choice{};
  std::vector<FitCell> held_out{};  ///< For a member of a blend: its choice's cells on the shared splits.
  std::string shared_failure{};     ///< Why its choice failed on the shared splits, if it did.
  /// The resubstitution split for a criterion, and the pointer to it that a Task borrows.
  Split whole{};
  const Split* whole_pointer = nullptr;

  [[nodiscard]] std::vector<Entry> entries_of(const SearchRecord& record) const {
    std::vector<Entry> all;
    for (const Setting& setting : record.settings()) all.push_back(entry_of(*procedure, setting));
    return all;
  }

  void narrow_to(const Setting& setting) {
    choice.setting = setting;
    choice.text = setting_text(choice.setting, grid.axes);
    grid.settings = {choice.setting};
  }

  [[nodiscard]] bool needs_fits_on_shared() const { return shared && !searches_on_shared && !procedure->is_blend(); }

  [[nodiscard]] Task task_on(const InnerSplits& inner, bool is_shared) const {
    Request request = procedure->for_loss;
    request.predictions |= inner.splits.size() == 1;  // With one split, the standard error comes from the rows' losses.
    request.fits_once = procedure->fits_once && take_turns(inner.tests.all(), inner.splits);
    if (is_member && is_shared) {
      request.predictions = true;
      request.outputs.probabilities = inner.tests.all().class_count() > 0;
    }
    return procedure->task({}, inner.rows, inner.pointers, request);
  }

  void keep_from_shared(const Score& score, SettingCells cells) {
    choice.inner_error = score.error;
    shared_failure = score.failure;
    if (!is_member || !score.failure.empty()) return;
    for (const FitCell* cell : cells) held_out.push_back(*cell);
  }
};

}  // namespace foldwise
