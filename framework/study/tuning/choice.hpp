#pragma once

#include <foldwise/description.hpp>
#include <foldwise/host/result.hpp>
#include <memory>

namespace foldwise {

struct Choice;
using SharedChoice = std::shared_ptr<const Choice>;

/// What a procedure's tuning made of one training set.
struct Choice {
  /// A model that has a part in a blend.
  struct Member {
    Index position;  ///< Among the members of the blend's procedure.
    SharedChoice choice;
    double weight;
  };

  Setting setting{};
  std::string text{};
  double threshold = undefined;
  double inner_error = undefined;  ///< On the inner splits that all models share, if they are ranked.
  std::string failure{};
  std::vector<Member> members{};  ///< Of a blend, the heaviest first.
  Points progress{};              ///< Of its search: the best error after each number of trials.
};

}  // namespace foldwise
