#pragma once

#include <foldwise/description.hpp>
#include <foldwise/host/result.hpp>
#include <memory>

namespace foldwise {

struct Choice;
using SharedChoice = std::shared_ptr<const Choice>;

/// The result of tuning one procedure on one training set.
struct Choice {
  /// A model that has a part in a blend.
  struct Member {
    Index position;  ///< Its index in Procedure::members.
    SharedChoice choice;
    double weight;
  };

  Setting setting{};
  std::string text{};
  double threshold = undefined;
  double inner_error = undefined;  ///< On the inner splits that all models share. It ranks the models.
  std::string failure{};
  std::vector<Member> members{};  ///< Only for a blend; the largest weight first.
  Points progress{};              ///< The search's best error so far, against the number of trials.
};

}  // namespace foldwise
