#pragma once

#include <functional>

#include "report/plot.hpp"

namespace foldwise {

/// The candidates of one model, and the parameters in which they differ.
struct Sweep {
  std::string model;
  Indices candidates;  ///< Their numbers in the result.
  std::vector<const Setting*> settings;
  std::vector<std::string> parameters;

  /// Whether they lie along one numeric parameter.
  [[nodiscard]] bool is_line() const;
  /// Of a line: that parameter, in the logarithm if its values are spaced so.
  [[nodiscard]] PlotAxis axis() const;
  /// Of a line: where a candidate lies; NaN if it is another model's.
  [[nodiscard]] double position(Index candidate) const;
  /// Of a line: `value(candidate)` along it.
  [[nodiscard]] Points trace(const std::function<double(Index)>& value) const;
};

std::vector<Sweep> sweeps_of(const std::vector<const CandidateInfo*>& candidates);

template <class Candidate>
std::vector<Sweep> sweeps_of(const std::vector<Candidate>& candidates) {
  std::vector<const CandidateInfo*> infos;
  infos.reserve(candidates.size());
  for (const Candidate& candidate : candidates) infos.push_back(&candidate);
  return sweeps_of(infos);
}

}  // namespace foldwise
