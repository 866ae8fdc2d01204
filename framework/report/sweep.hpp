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

  /// Groups the candidates into lines along one numeric parameter, such as the entries of a portfolio along the number
  /// of trees. It takes the parameter that gives the fewest lines. A line's `model` holds the values of the other
  /// parameters, as text. Empty if the lines would be too many to draw, or average fewer than two candidates.
  [[nodiscard]] std::vector<Sweep> lines() const;

  /// Whether the candidates differ in one numeric parameter only. The three functions below require that.
  [[nodiscard]] bool is_line() const;
  /// The axis of that parameter. It is logarithmic if the values are spaced geometrically.
  [[nodiscard]] PlotAxis axis() const;
  /// A candidate's value of that parameter; NaN if the candidate is not in this sweep.
  [[nodiscard]] double position(Index candidate) const;
  /// `value(candidate)` against that parameter, thinned to about 400 points.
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
