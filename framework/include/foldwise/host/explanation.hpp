// Why a model predicts what it does, and where it goes wrong. All of it comes from held-out rows.
#pragma once

#include <foldwise/host/result.hpp>

// Its name is CompareResult::Explanation, which cannot clash with one of a user's.
namespace foldwise::bridge {

struct Explanation {
  struct Importance {
    std::string feature{};
    /// How much worse the loss gets when that column is shuffled. The interval allows for the choice of test rows.
    Measure rise{};
  };

  /// Partial dependence: the mean prediction when every row is given the same value of one feature.
  struct Effect {
    std::string feature{};
    std::vector<double> points{};       ///< Rising numbers, or dates as seconds since 1970. Empty for a category.
    std::vector<std::string> labels{};  ///< Of a category or of dates.
    std::vector<double> values{};
    /// For classes, the values are this one's probability, or else the share of rows that get it as their label. Of
    /// many classes it is the one that changes most.
    std::string of_class{};
  };

  /// Rows with about the same prediction. For two classes that is the probability of the positive one, and for more it
  /// is that of the predicted one.
  struct Bin {
    Index rows = 0;
    double predicted = undefined;
    Measure actual{};
  };

  struct Slice {
    std::string column{};  ///< Empty for a period.
    std::string level{};
    Index rows = 0;
    Measure error{};
    double baseline = undefined;  ///< The error of the best constant there.
  };

  struct Miss {
    Index row = 0;              ///< From 1, in its file.
    double actual = undefined;  ///< This and the next: numbers, or indices of classes.
    double prediction = undefined;
    double loss = undefined;         ///< Undefined for a loss that scores whole sets.
    double probability = undefined;  ///< That the model gave to the actual class.
  };

  std::string model{};
  std::vector<Importance> importance{};  ///< The largest first.
  std::vector<Effect> effects{};         ///< In the same order.
  bool effects_are_probabilities = false;
  Index sampled_rows = 0;            ///< On which those two were measured,
  double sampled_error = undefined;  ///< and the model's error there.
  /// How those two were cut down, or why there are none; and which columns share their importance.
  std::vector<std::string> caveats{};
  std::vector<Bin> calibration{};  ///< Empty for classes without probabilities.
  std::vector<Slice> slices{};
  std::vector<Slice> periods{};  ///< In order, if the rows have times.
  std::vector<Miss> worst{};
};

}  // namespace foldwise::bridge
