// The studies, each in a file of its own name. api/studies.cpp calls them, and the public headers document them.
#pragma once

#include <foldwise/host/compare.hpp>
#include <foldwise/host/rank.hpp>
#include <foldwise/host/theory.hpp>
#include <foldwise/host/tune.hpp>

#include "data/data.hpp"
#include "registry/catalog.hpp"

namespace foldwise {

CompareResult run_compare(const SharedCatalog& catalog, const Data& data, const StudyOptions& options);
CompareResult run_explain(const SharedCatalog& catalog, const Data& data, const StudyOptions& options);
SplitListing run_split(const SharedCatalog& catalog, const Data& data, const StudyOptions& options);
CompareResult run_assess(const SharedCatalog& catalog, const Data& data, const AssessOptions& options);
TuneResult run_tune(const SharedCatalog& catalog, const Data& data, const StudyOptions& options);
FitResult run_fit(const SharedCatalog& catalog, const Data& data, const StudyOptions& options);
CurveResult run_curve(const SharedCatalog& catalog, const Data& data, const CurveOptions& options);
SimulateResult run_simulate(const SharedCatalog& catalog, const SimulateOptions& options);
ShatterResult run_shatter(const SharedCatalog& catalog, const ShatterOptions& options);
BoundResult run_bound(const Catalog& catalog, const BoundOptions& options);
RankResult run_rank(const std::vector<Standing>& standings, double level);

}  // namespace foldwise
