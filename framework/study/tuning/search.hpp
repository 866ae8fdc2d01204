#pragma once

#include <foldwise/description.hpp>
#include <memory>

namespace foldwise {

struct Grid;

/// Some settings of one model, each to be tried on each of some splits.
struct SettingProposal {
  std::vector<Setting> settings;
  Indices splits;  ///< By their numbers among the splits of the search.
  /// The host added these settings, so one that fails is dropped without a warning.
  bool is_tentative = false;
};

/// The ask-and-tell interface of the tuning loop. It deals in settings, whereas a search component deals in points of a
/// domain. Its proposals may depend only on the errors that it was told, and never on the clock or the number of
/// workers. That keeps a study reproducible, and lets its journal resume.
class SettingSearch {
 public:
  virtual ~SettingSearch() = default;

  /// The next batch of proposals, which run together. An empty batch ends the search.
  virtual std::vector<SettingProposal> ask() = 0;

  /// Called for each proposal of the batch, in order. `errors` has a row for each of its splits and a column for each
  /// of its settings. Lower is better, a failed fit has infinity, and NaN means that the split defines no error.
  virtual void tell(const SettingProposal& proposal, const Matrix& errors) = 0;
};

/// Every one of the settings on every split, in one batch.
std::unique_ptr<SettingSearch> exhaustive_search(std::vector<Setting> settings, Index split_count);

/// Runs a default `search` of the `grid`. If the best setting then lies at the edge of an open-ended parameter, it
/// tries further values in that direction. It borrows the grid.
std::unique_ptr<SettingSearch> widening_search(std::unique_ptr<SettingSearch> search, const Grid& grid,
                                               Index split_count);

}  // namespace foldwise
