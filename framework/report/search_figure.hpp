#pragma once

#include "report/plot.hpp"

namespace foldwise {

struct SearchProgress {
  std::string model;
  int series;
  Points improvements;  ///< The best error after each trial that bettered it, and after the last.
};

/// Plots the best error against the number of trials. Searches of one trial are left out. Empty if none remains.
std::string search_figure(const PlanInfo& plan, std::span<const SearchProgress> searches, std::string caption);

}  // namespace foldwise
