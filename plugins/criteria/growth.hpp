#pragma once

namespace foldwise::criteria {

/// ln of the sum of C(points, i) over i <= dimension: Sauer's (1972) bound on the number of labellings that a class of
/// that VC dimension realizes. Both are whole numbers, and may be huge.
double log_growth(double points, double dimension);

}  // namespace foldwise::criteria
