#pragma once

#include <functional>

#include "report/plot.hpp"

namespace foldwise {

/// The candidates of one model, and the parameters in which they differ.
struct Sweep {
  std::string model;
  Indices candidates;  ///< Their numbers in the result, in rising order.
  std::vector<const Setting*> settings;
  std::vector<std::string> parameters;

  /// The candidates as lines along one numeric parameter, such as the entries of a portfolio along the number of trees.
  /// Each line's `model` is the values that set it apart. Of the parameters, the one that makes the fewest lines is
  /// taken. There are none if the candidates mostly stand alone.
  [[nodiscard]] std::vector<Sweep> lines() const;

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
