#pragma once

#include "affine.hpp"

namespace foldwise::linear {

/// The classes that have training rows. A model is fitted to these alone.
struct PresentClasses {
  Index class_count;
  Indices labels;
  std::vector<double> shares;

  explicit PresentClasses(const Rows& rows);
  [[nodiscard]] Index count() const { return std::ssize(labels); }

  /// Turns a function for each present class into the scores of all the classes; for two classes, into the one
  /// log-odds. An absent class gets a constant score far below the lowest level.
  ///
  /// Some weighted mean of the present classes' slopes must be 0. At every point, one of them then scores at least the
  /// lowest level, so an absent class is never predicted.
  [[nodiscard]] Affine scores(const Affine& present) const;
};

}  // namespace foldwise::linear
