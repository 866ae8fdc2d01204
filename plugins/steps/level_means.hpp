// The arithmetic of target encoding, for one category and one response: a numeric target, or the indicator of a class.
#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::steps {

/// The quantity whose mean is encoded, on the training rows.
struct Response {
  double prior = 0;                  ///< Its weighted mean.
  std::vector<double> deviations{};  ///< Each row's value minus the prior.
  std::vector<double> weights{};     ///< With a mean of 1, so that a sum of them counts rows.
};

/// One category of the training rows. A missing value is the last of its levels.
struct Category {
  Indices levels{};  ///< The level of each row.
  Index level_count = 0;
};

/// For each level, the weighted mean of the response in the `chosen` rows, as if the level had `smoothing` more rows
/// whose response is the prior (Micci-Barreca 2001). A level that these rows lack gets the prior.
std::vector<double> smoothed_means(const Category& category, const Response& response, std::span<const Index> chosen,
                                   double smoothing);

/// The empirical Bayes smoothing: the variance within levels over the variance between their true means, both from a
/// one-way analysis of variance (Bühlmann and Straub 1970). It is infinite if the levels differ no more than by chance.
double estimated_smoothing(const Category& category, const Response& response);

}  // namespace foldwise::steps
