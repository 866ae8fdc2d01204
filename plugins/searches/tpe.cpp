#include "tpe.hpp"

#include "parameters.hpp"
#include "parzen.hpp"
#include "untried_points.hpp"

namespace foldwise::searches {

struct Trial {
  Point point;
  double error;
};

namespace {

constexpr double good_share = 0.15;  ///< The share of the trials so far that count as good.
constexpr Index most_good = 25;      ///< A cap on their number, so that a long run keeps narrowing.
constexpr Index draws_per_trial = 24;

/// The mean over the splits that define the error, or NaN if none does. One failed fit makes it infinite.
double mean_error(const Matrix& errors, Index split_count, Index point) {
  double sum = 0;
  double defined = 0;
  for (Index split = 0; split < split_count; ++split) {
    if (std::isnan(errors(split, point))) continue;
    sum += errors(split, point);
    ++defined;
  }
  return defined > 0 ? sum / defined : undefined;
}

/// The densities l of the good trials and g of the others. Bergstra et al. (2011) show that the expected improvement
/// at x rises with l(x) / g(x).
struct Densities {
  ParzenEstimator good;
  ParzenEstimator bad;

  [[nodiscard]] double promise(const Point& point) const { return good.density(point) / bad.density(point); }
};

/// `trials` are sorted, best first. A failed trial is never good. The points already chosen for this batch, `pending`,
/// count as bad, which keeps the points of a batch apart.
Densities estimate_densities(const Domain& domain, const std::vector<Trial>& trials,
                             const std::vector<Point>& pending) {
  const double good_count = std::min<double>(std::ceil(good_share * static_cast<double>(trials.size())), most_good);
  std::vector<ParzenEstimator::Centre> good;
  std::vector<ParzenEstimator::Centre> bad;
  for (const Trial& trial : trials) {
    const auto rank = static_cast<double>(good.size());
    // The weights fall evenly with the rank, and their mean is 1.
    if (rank < good_count && trial.error < infinity)
      good.push_back({trial.point, 2 * (good_count - rank) / (good_count + 1)});
    else
      bad.push_back({trial.point});
  }
  for (const Point& point : pending) bad.push_back({effective_part(domain, point)});
  return {ParzenEstimator(domain, good), ParzenEstimator(domain, bad)};
}

}  // namespace

class Tpe::Run final : public SearchRun {
 public:
  Run(Tpe tpe, Domain domain, std::uint64_t seed)
      : tpe_(std::move(tpe)),
        domain_(std::move(domain)),
        untried_(domain_),
        random_(seed),
        budget_(possible_trials(domain_, tpe_.trials_)) {}

  std::vector<Proposal> ask(const Context& context) override {
    const Index size =
        std::min(proposed_ == 0 ? std::max(tpe_.startup_, tpe_.batch_) : tpe_.batch_, budget_ - proposed_);
    std::vector<Point> points;
    while (std::ssize(points) < size) {
      context.throw_if_cancelled();
      const std::optional<Point> point = trials_.empty() ? untried_.draw(random_) : most_promising(points);
      if (!point) break;
      untried_.remove(*point);
      points.push_back(*point);
    }
    proposed_ += std::ssize(points);
    if (points.empty()) return {};
    return {{std::move(points), first_indices(domain_.split_count)}};
  }

  void tell(const Proposal& proposal, const Matrix& errors, const Context& /*context*/) override {
    for (Index point = 0; point < std::ssize(proposal.points); ++point) {
      const double error = mean_error(errors, std::ssize(proposal.splits), point);
      if (!std::isnan(error)) trials_.push_back({effective_part(domain_, proposal.points[point]), error});
    }
    std::ranges::stable_sort(trials_, {}, &Trial::error);
  }

 private:
  /// The best of some draws from the good density. A draw that was tried, or is not among the listed points, is
  /// replaced by an untried point at random.
  std::optional<Point> most_promising(const std::vector<Point>& pending) {
    const Densities densities = estimate_densities(domain_, trials_, pending);
    std::optional<Point> best;
    double best_promise = 0;
    for (Index draw = 0; draw < draws_per_trial; ++draw) {
      std::optional<Point> point = densities.good.draw(random_);
      if (!untried_.contains(*point)) point = untried_.draw(random_);
      if (!point) break;
      const double promise = densities.promise(effective_part(domain_, *point));
      if (best && promise <= best_promise) continue;
      best = std::move(point);
      best_promise = promise;
    }
    return best;
  }

  Tpe tpe_;
  Domain domain_;
  UntriedPoints untried_;
  Random random_;
  Index budget_;
  Index proposed_ = 0;
  std::vector<Trial> trials_;  ///< Those with a defined error, best first.
};

Description Tpe::describe() {
  return {.name = "tpe",
          .summary = "Learns from the errors so far which setting to try next",
          .details =
              "A multivariate tree-structured Parzen estimator. After some random settings it estimates one density "
              "from the best 15% of the trials and one from the rest. It draws 24 settings from the first, and tries "
              "the one where the ratio of the two is highest. No setting is tried twice, and one whose fit failed "
              "counts as the worst.",
          .parameters = {trials_parameter("How many settings to try"),
                         {.name = "startup",
                          .summary = "How many of the trials are drawn at random before the search starts to learn",
                          .type = ParameterType::integer,
                          .range = at_least(1),
                          .default_value = "10"},
                         {.name = "batch",
                          .summary = "How many settings to propose at a time; more keep more workers busy",
                          .type = ParameterType::integer,
                          .range = at_least(1),
                          .default_value = "1"}}};
}

Tpe::Tpe(const Setting& setting)
    : trials_(setting.integer("trials")), startup_(setting.integer("startup")), batch_(setting.integer("batch")) {}

Forecast Tpe::forecast(const Domain& domain) const {
  const Index candidates = possible_trials(domain, trials_);
  return {.candidates = candidates, .fits = candidates * domain.split_count};
}

std::unique_ptr<SearchRun> Tpe::start(const Domain& domain, const Context& context) const {
  return std::make_unique<Run>(*this, domain, context.seed());
}

}  // namespace foldwise::searches
