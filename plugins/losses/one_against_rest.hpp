#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::losses {

inline double ratio(double numerator, double denominator) {
  return denominator > 0 ? numerator / denominator : undefined;
}

/// The unweighted mean of `measure(label)` over the classes that occur in `rows`. It is undefined if any of those
/// measures is, or if only one class occurs.
template <class Measure>
double macro_average(const Rows& rows, const Measure& measure) {
  const std::vector<double> shares = rows.class_shares();
  double sum = 0;
  double present = 0;
  for (Index label = 0; label < rows.class_count(); ++label) {
    if (shares[label] == 0) continue;
    sum += measure(label);
    ++present;
  }
  return present > 1 ? sum / present : undefined;
}

/// The measure of the positive class if there are two, else the macro average.
template <class Measure>
double one_against_rest(const Rows& rows, const Measure& measure) {
  return rows.class_count() == 2 ? measure(1) : macro_average(rows, measure);
}

}  // namespace foldwise::losses
