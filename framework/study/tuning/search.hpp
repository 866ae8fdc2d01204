#pragma once

#include <foldwise/description.hpp>
#include <memory>

namespace foldwise {

struct Grid;

/// Some settings of one model, each to be tried on each of some splits.
struct SettingProposal {
  std::vector<Setting> settings;
  Indices splits;  ///< By their numbers among the splits of the search.
  /// Nobody asked for these settings, so one that fails is forgotten and not reported.
  bool is_tentative = false;
};

/// A search as the tuning loop sees it: in settings, where a search component has points. What it proposes may depend
/// on the errors that it was told, and on nothing else, neither the clock nor the number of workers. So a study repeats
/// its bits, and its journal resumes.
class SettingSearch {
 public:
  virtual ~SettingSearch() = default;

  /// The next batch, whose proposals run together; nothing ends the search.
  virtual std::vector<SettingProposal> ask() = 0;

  /// Called for each proposal of the batch, in order. `errors` has a row for each of its splits and a column for each
  /// of its settings. Lower is better, a failed fit has infinity, and NaN means that the split defines no error.
  virtual void tell(const SettingProposal& proposal, const Matrix& errors) = 0;
};

/// Every one of the settings on every split, in one batch.
std::unique_ptr<SettingSearch> exhaustive_search(std::vector<Setting> settings, Index split_count);

/// Runs a default `search` of the `grid`, and then goes on beyond any open end at which the best setting lies. It
/// borrows the grid.
std::unique_ptr<SettingSearch> widening_search(std::unique_ptr<SettingSearch> search, const Grid& grid,
                                               Index split_count);

}  // namespace foldwise
