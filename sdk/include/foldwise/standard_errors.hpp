// A model gives the standard errors of its coefficients by including this header and adding the static member
//
//     static StandardErrors standard_errors(const Fitted& fitted);
//
// It is given what that model's own `fit` returned for a training set with `outputs.facts`. The model may assume that
// its rows are independent and of equal weight, and that its columns were not chosen from the data: the host shows no
// standard errors otherwise.
#pragma once

#include <foldwise/model.hpp>

namespace foldwise {

struct StandardErrors {
  /// With the names, the units and the order of Fitted::coefficients. One that was not estimated is left out.
  NamedNumbers values{};
  /// Whole sentences for the user: what the values assume, or why there are none.
  std::vector<std::string> remarks{};
};

}  // namespace foldwise
