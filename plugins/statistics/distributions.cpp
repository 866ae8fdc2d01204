#include "distributions.hpp"

#include <algorithm>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace foldwise::statistics {
namespace {

namespace math = boost::math;
using InDouble = math::policies::policy<math::policies::promote_double<false>>;
using Student = math::students_t_distribution<double, InDouble>;

}  // namespace

double critical_value(double level, double degrees) { return -math::quantile(Student(degrees), (1 - level) / 2); }

double student_below(double t, double degrees) { return math::cdf(Student(degrees), t); }

double fisher_above(double f, double numerator_degrees, double denominator_degrees) {
  const math::fisher_f_distribution<double, InDouble> fisher(numerator_degrees, denominator_degrees);
  return math::cdf(math::complement(fisher, f));
}

double sign_test(double wins, double losses) {
  if (wins == losses) return 1;
  return std::min(1.0, 2 * math::ibeta(std::max(wins, losses), std::min(wins, losses) + 1, 0.5, InDouble()));
}

}  // namespace foldwise::statistics
