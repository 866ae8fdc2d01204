#pragma once

#include <array>

#include "../numerics/simd.hpp"

namespace foldwise::svm {

/// A change in one dual variable.
struct Change {
  double amount;
  const float* kernel_row;  ///< Padded.
};

/// Subtracts amount * kernel_row from the residuals for every change. The terms are summed as Scalar.
template <class Scalar>
void subtract_changes(std::span<const Change> changes, std::span<double> residuals) {
  constexpr Index rows_at_once = 8;
  numerics::AlignedVector<Scalar> sums(numerics::padded(std::ssize(residuals)));
  for (Index first = 0; first < std::ssize(changes); first += rows_at_once) {
    std::array<Scalar, rows_at_once> amounts{};
    std::array<const float*, rows_at_once> rows{};
    for (Index at = 0; at < rows_at_once; ++at) {
      const bool exists = first + at < std::ssize(changes);
      amounts[at] = exists ? static_cast<Scalar>(changes[first + at].amount) : 0;
      rows[at] = (exists ? changes[first + at] : changes.back()).kernel_row;
    }
    for (Index row = 0; row < std::ssize(sums); ++row) {
      Scalar sum = sums[row];  // Summed in place, it would be stored after every term.
      for (Index at = 0; at < rows_at_once; ++at) sum += amounts[at] * rows[at][row];
      sums[row] = sum;
    }
  }
  for (Index row = 0; row < std::ssize(residuals); ++row) residuals[row] -= sums[row];
}

}  // namespace foldwise::svm
