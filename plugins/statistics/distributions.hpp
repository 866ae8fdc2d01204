// Student's distribution is the normal one at infinite degrees of freedom.
#pragma once

namespace foldwise::statistics {

/// The t for which P(|T| <= t) is `level`.
double critical_value(double level, double degrees);

/// P(T <= t)
double student_below(double t, double degrees);

/// P(F > f)
double fisher_above(double f, double numerator_degrees, double denominator_degrees);

/// min(1, 2 P(Binomial(wins + losses, 1/2) <= min(wins, losses)))
double sign_test(double wins, double losses);

}  // namespace foldwise::statistics
