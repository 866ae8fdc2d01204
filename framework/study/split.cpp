#include "study/studies.hpp"
#include "study/verdict/resampling.hpp"

namespace foldwise {

SplitListing run_split(const SharedCatalog& catalog, const Data& data, const StudyOptions& options) {
  const Problem problem(catalog, data, options);
  Diagnostics diagnostics(problem);
  const Study study{problem, diagnostics};
  OuterSplits outer = outer_splits(study);
  share_own_splits(study, outer);
  const Methods methods(study, outer);
  const Resampling resampling(study, methods, std::move(outer), true);

  SplitListing listing;
  listing.rows = gather<Index>(data.row_numbers, resampling.rows());
  for (const Split& split : resampling.estimating().splits()) {
    if (!split.auxiliary) listing.splits.push_back(split);
  }
  resampling.describe(listing.plan);
  finish(study, nullptr, listing);
  return listing;
}

}  // namespace foldwise
