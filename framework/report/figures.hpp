// The figures of each kind of result, as HTML.
#pragma once

#include <foldwise/host/report.hpp>

namespace foldwise {

std::string draw(const CompareResult& result);
std::string draw(const TuneResult& result);
std::string draw(const CurveResult& result);
std::string draw(const SimulateResult& result);
std::string draw(const RankResult& result);
std::string draw(const ShatterResult& result);

/// The other results have none.
template <class Result>
std::string draw(const Result& /*result*/) {
  return {};
}

}  // namespace foldwise
