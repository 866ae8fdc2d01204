#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::losses {

inline double ratio(double numerator, double denominator) {
  return denominator > 0 ? numerator / denominator : undefined;
}

/// The plain mean of `measure(label)` over the classes; undefined if it is for any of them.
template <class Measure>
double macro_average(Index class_count, const Measure& measure) {
  double sum = 0;
  for (Index label = 0; label < class_count; ++label) sum += measure(label);
  return sum / static_cast<double>(class_count);
}

/// The measure of the positive class if there are two, else the macro average.
template <class Measure>
double one_against_rest(Index class_count, const Measure& measure) {
  return class_count == 2 ? measure(1) : macro_average(class_count, measure);
}

}  // namespace foldwise::losses
