#pragma once

#include <foldwise/description.hpp>
#include <memory>

namespace foldwise {

/// Some settings of one model, each to be tried on each of some splits.
struct SettingProposal {
  std::vector<Setting> settings;
  Indices splits;  ///< By their numbers among the splits of the search.
};

/// Decides which settings are tried, and on which splits. What it proposes may depend on the errors that it was told,
/// and on nothing else, neither the clock nor the number of workers. So a study repeats its bits, and its journal
/// resumes.
class SettingSearch {
 public:
  virtual ~SettingSearch() = default;

  /// The next batch, whose proposals run together; nothing ends the search.
  virtual std::vector<SettingProposal> ask() = 0;

  /// Called for each proposal of the batch, in order. `errors` has a row for each of its splits and a column for each
  /// of its settings, with NaN where the fit failed.
  virtual void tell(const SettingProposal& proposal, const Matrix& errors) = 0;
};

/// The grid: every one of the settings on every split, in one batch.
std::unique_ptr<SettingSearch> grid_search(std::vector<Setting> settings, Index split_count);

}  // namespace foldwise
