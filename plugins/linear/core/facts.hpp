// Facts that several models report.
#pragma once

#include <foldwise/named_numbers.hpp>
#include <foldwise/rows.hpp>

namespace foldwise::linear {

/// The facts that need a likelihood are reported only if this holds, because a weight could mean a count, a precision
/// or an importance, and each has a different likelihood.
bool has_unit_weights(const Rows& rows);

/// Hyperplanes in d dimensions shatter d + 1 points. More than two classes have no VC dimension.
void add_vc_dimension(NamedNumbers& facts, Index terms, Index class_count);

/// A sum of squared residuals below this is rounding error.
double exact_fit_limit(const Rows& rows);

/// The Gaussian log-likelihood of `rows` residuals whose squares sum to `squares`, at the likeliest noise variance,
/// which is squares / rows.
double gaussian_log_likelihood(double squares, double rows);

/// Adds the facts of a regression with Gaussian noise, with the parameters counted as R counts them. `leverages` is the
/// diagonal of the hat matrix; pass it only for a maximum-likelihood fit, which then gets Takeuchi's trace too.
///
/// The residual sum of squares is raised to at least exact_fit_limit. All exact fits thus have the same likelihood, and
/// a criterion prefers the simplest of them. A fit with no residual degree of freedom gets no likelihood.
void add_gaussian_facts(NamedNumbers& facts, const Rows& rows, double effective_parameters,
                        std::span<const double> residuals, std::span<const double> leverages = {});

}  // namespace foldwise::linear
