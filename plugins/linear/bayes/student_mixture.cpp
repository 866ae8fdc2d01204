#include "student_mixture.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/tools/toms748_solve.hpp>

namespace foldwise::linear {
namespace {

using StudentsT =
    boost::math::students_t_distribution<double,
                                         boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

}  // namespace

double student_quantile(double freedom, double probability) { return quantile(StudentsT(freedom), probability); }

/// It lies between the lowest and the highest of the parts' own quantiles.
double mixture_quantile(std::span<const Student> parts, double probability) {
  const auto [lowest, highest] = std::ranges::minmax(parts, {}, &Student::own_quantile);
  const double low = lowest.own_quantile;
  const double high = highest.own_quantile;
  if (!(low < high) || !std::isfinite(high - low)) return probability < 0.5 ? low : high;
  const auto excess = [&](double value) {
    double sum = 0;
    for (const Student& part : parts)
      sum += part.share * (cdf(StudentsT(part.freedom), (value - part.centre) / part.scale) - probability);
    return sum;
  };
  const double at_low = excess(low);
  const double at_high = excess(high);
  if (at_low >= 0 || at_high <= 0) return at_low >= 0 ? low : high;
  const auto is_close = [&](double left, double right) { return right - left <= 1e-10 * (high - low); };
  boost::uintmax_t most_steps = 60;
  const auto [left, right] =
      boost::math::tools::toms748_solve(excess, low, high, at_low, at_high, is_close, most_steps);
  return left + (right - left) / 2;
}

}  // namespace foldwise::linear
