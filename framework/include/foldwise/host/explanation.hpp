// Why a model predicts what it does, and where it goes wrong. All of it comes from held-out rows.
#pragma once

#include <foldwise/host/result.hpp>

// The public name of this type is CompareResult::Explanation. It stays out of the namespace foldwise so that it cannot
// clash with a class of the user's.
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
    std::vector<double> points{};       ///< Ascending numbers, or dates as seconds since 1970. Empty for a category.
    std::vector<std::string> labels{};  ///< The levels of a category, or the dates as text.
    std::vector<double> values{};
    /// In classification, the values are the probability of this class or, for a model without probabilities, the share
    /// of rows that are predicted to be in it. With more than two classes, it is the one that changes most.
    std::string of_class{};
  };

  /// One bin of a calibration plot: rows with about the same prediction. With two classes the prediction is the
  /// probability of the positive class, and with more it is that of the predicted class.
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
    double actual = undefined;  ///< `actual` and `prediction` are numbers, or class indices.
    double prediction = undefined;
    double loss = undefined;         ///< Undefined for a loss that scores whole sets.
    double probability = undefined;  ///< The probability that the model gave to the actual class.
  };

  std::string model{};
  std::vector<Importance> importance{};  ///< The largest first.
  std::vector<Effect> effects{};         ///< In the same order.
  bool effects_are_probabilities = false;
  Index sampled_rows = 0;            ///< The rows on which importance and effects were measured.
  double sampled_error = undefined;  ///< The model's error on those rows.
  /// Sentences on how importance and effects were limited, or why there are none, and on correlated columns.
  std::vector<std::string> caveats{};
  std::vector<Bin> calibration{};  ///< Empty for classes without probabilities.
  std::vector<Slice> slices{};
  std::vector<Slice> periods{};  ///< In order, if the rows have times.
  std::vector<Miss> worst{};
};

}  // namespace foldwise::bridge
