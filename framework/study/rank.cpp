// Friedman (1937), Iman and Davenport (1980) and Nemenyi (1963), as Demsar (2006) applies them to learners.
#include <fmt/core.h>

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/quadrature/trapezoidal.hpp>
#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <foldwise/errors.hpp>
#include <numbers>

#include "options/messages.hpp"
#include "study/studies.hpp"
#include "text/ordering.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// The quantile of the range of `count` standard normals, whose distribution function at q is
/// count * integral of phi(z) (Phi(z) - Phi(z - q))^(count - 1).
double range_quantile(double count, double level) {
  const auto normal = [](double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; };
  const auto excess = [&](double q) {
    const auto integrand = [&](double z) {
      return std::exp(-z * z / 2) * std::pow(normal(z) - normal(z - q), count - 1);
    };
    return count / std::sqrt(2 * std::numbers::pi) * boost::math::quadrature::trapezoidal(integrand, -12.0, 12.0) -
           level;
  };
  return boost::math::tools::bisect(excess, 0.0, 30.0, boost::math::tools::eps_tolerance<double>(40)).first;
}

std::vector<std::string> shared_models(const std::vector<Standing>& standings, std::vector<std::string>& warnings) {
  std::vector<std::string> shared;
  std::vector<std::string> left_out;
  for (const Standing& standing : standings) {
    for (const auto& entry : standing.errors) {
      const auto has_it = [&](const Standing& other) {
        return !std::isnan(lookup(other.errors, entry.first).value_or(undefined));
      };
      std::vector<std::string>& list = std::all_of(standings.begin(), standings.end(), has_it) ? shared : left_out;
      if (std::find(list.begin(), list.end(), entry.first) == list.end()) list.push_back(entry.first);
    }
  }
  if (!left_out.empty())
    warnings.push_back(
        fmt::format("Left out {}, which failed or was not run on some data set.", listing(left_out, "and")));
  if (shared.size() < 2)
    throw InvalidInput(
        "the results have fewer than two models in common. Run the same models, under the same names, on each data "
        "set.");
  return shared;
}

void require_independent(const std::vector<Standing>& standings) {
  if (standings.size() < 2)
    throw InvalidInput(
        "ranking needs the results of at least two data sets. On one, compare already tests the differences.");
  for (auto later = standings.begin(); later != standings.end(); ++later) {
    const auto twin = std::find_if(standings.begin(), later,
                                   [&](const Standing& earlier) { return earlier.data_hash == later->data_hash; });
    if (twin == later || later->data_hash.empty()) continue;
    throw InvalidInput(
        fmt::format("{} and {} are results on the same data, but the test needs independent data sets. Leave one out.",
                    twin->name, later->name));
  }
}

/// Adds each model's rank on one data set, with ties averaged, and returns the sum of u^3 - u over ties of size u.
double add_ranks(const Standing& standing, NamedNumbers& rank_sums) {
  double ties = 0;
  for (auto& [name, sum] : rank_sums) {
    const double own = lookup(standing.errors, name).value_or(undefined);
    double better = 0;
    double equal = 0;
    for (const auto& other : rank_sums) {
      const double error = lookup(standing.errors, other.first).value_or(undefined);
      better += is_better(error, own, standing.higher_is_better) ? 1 : 0;
      equal += !is_better(error, own, true) && !is_better(error, own, false) ? 1 : 0;
    }
    sum += better + (equal + 1) / 2;
    ties += equal * equal - 1;
  }
  return ties;
}

}  // namespace

RankResult run_rank(const std::vector<Standing>& standings, double level) {
  if (!(level > 0 && level < 1)) throw InvalidInput(compose("[level] must lie between 0 and 1, as 0.95 does."));
  require_independent(standings);
  RankResult result{.level = level};
  for (const std::string& name : shared_models(standings, result.warnings)) result.mean_ranks.emplace_back(name, 0);
  double ties = 0;
  for (const Standing& standing : standings) {
    result.data_sets.push_back(standing.name);
    ties += add_ranks(standing, result.mean_ranks);
  }

  const auto sets = static_cast<double>(standings.size());
  const auto models = static_cast<double>(result.mean_ranks.size());
  double spread = 0;
  for (auto& entry : result.mean_ranks) spread += std::pow((entry.second /= sets) - (models + 1) / 2, 2);
  std::stable_sort(result.mean_ranks.begin(), result.mean_ranks.end(),
                   [](const auto& a, const auto& b) { return a.second < b.second; });

  const double q = result.friedman =
      spread == 0 ? 0
                  : 12 * sets / (models * (models + 1)) * spread / (1 - ties / (sets * models * (models * models - 1)));
  result.friedman_p = cdf(complement(boost::math::chi_squared_distribution<double, Policy>(models - 1), q));
  if (q < sets * (models - 1) * (1 - 1e-12)) {
    result.iman_davenport = (sets - 1) * q / (sets * (models - 1) - q);
    result.p = cdf(complement(boost::math::fisher_f_distribution<double, Policy>(models - 1, (models - 1) * (sets - 1)),
                              result.iman_davenport));
  } else {
    // Every data set ranks the models alike, and F is infinite. Without ties that has the exact chance (m!)^(1 - D).
    result.p = ties == 0 ? std::exp((1 - sets) * std::lgamma(models + 1)) : result.friedman_p;
  }
  if (sets < 5)
    result.warnings.emplace_back(
        "With fewer than 5 data sets the test's approximation is rough, and it has little power.");

  result.critical_difference =
      range_quantile(models, level) / std::numbers::sqrt2 * std::sqrt(models * (models + 1) / (6 * sets));
  for (auto a = result.mean_ranks.begin(); a != result.mean_ranks.end(); ++a) {
    for (auto b = a + 1; b != result.mean_ranks.end(); ++b) {
      result.comparisons.push_back(
          {a->first, b->first, a->second - b->second, b->second - a->second > result.critical_difference});
    }
  }
  return result;
}

}  // namespace foldwise
