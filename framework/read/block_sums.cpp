#include "read/block_sums.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace foldwise {
namespace {

/// Whether `shown` is `exact`, rounded to two or more significant digits. A CSV file has the digits of the screen.
bool is_rounding_of(double shown, double exact) {
  const double first_digit = std::floor(std::log10(std::abs(shown)));
  for (int digits = 2; digits <= 12; ++digits) {
    const double unit = std::min(1.0, std::pow(10.0, first_digit + 1 - digits));
    if (std::abs(std::round(exact / unit) * unit - shown) <= 1e-10 * std::abs(shown)) return true;
  }
  return false;
}

}  // namespace

void BlockSums::add(std::span<const double> row) {
  block_is_empty_ = false;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (std::isnan(row[column])) continue;
    Sum& sum = running_[column];
    sum.total += row[column];
    ++sum.numbers;
    sum.nonzero += row[column] != 0 ? 1 : 0;
    sum.changes += row[column] != sum.last ? 1 : 0;
    sum.last = row[column];
  }
}

/// One row may sum some columns, average others and hold a ratio in a third, so half its numbers have to fit. A row
/// of data is far more often near the mean than near the sum, so for a mean more than half have to.
BlockSums::Fit BlockSums::fit_since(const Sums& start, std::span<const double> row, bool by_mean) const {
  Fit fit = Fit::none;
  Index balance = 0;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (std::isnan(row[column]) || row[column] == 0) continue;
    const double total = running_[column].total - start[column].total;
    const Index numbers = running_[column].numbers - start[column].numbers;
    // The terms of a sum may have been rounded as well.
    const bool is_sum = std::abs(row[column] - total) <= 1e-3 * std::abs(total);
    const bool is_mean = numbers > 0 && is_rounding_of(row[column], total / static_cast<double>(numbers));
    balance += is_sum || is_mean ? 1 : -1;
    const Index terms =
        by_mean ? running_[column].changes - start[column].changes : running_[column].nonzero - start[column].nonzero;
    if (by_mean ? is_mean : is_sum) fit = std::max(fit, terms > 1 ? Fit::clear : Fit::trivial);
  }
  return balance >= (by_mean ? 1 : 0) ? fit : Fit::none;
}

BlockSums::Fit BlockSums::close_block(std::span<const double> row, bool by_mean) {
  // The bound keeps the time linear in a table with very many labelled rows.
  constexpr Index most_blocks = 200;
  Fit fit = fit_since(starts_.front(), row, by_mean);
  for (Index back = 1; back < std::ssize(starts_) && fit == Fit::none; ++back)
    fit = fit_since(starts_.end()[-back], row, by_mean);
  if (std::exchange(block_is_empty_, true)) return fit;
  if (std::ssize(starts_) == most_blocks) starts_.erase(starts_.begin() + 1);
  starts_.push_back(running_);
  return fit;
}

}  // namespace foldwise
