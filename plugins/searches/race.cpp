#include "race.hpp"

#include <foldwise/random.hpp>

#include "parameters.hpp"
#include "untried_points.hpp"

namespace foldwise::searches {

class Race::Run final : public SearchRun {
 public:
  /// Shuffles the splits, because their order may follow the file's, as under leave-one-out. If the file is sorted by
  /// class, the first splits would favour a model that always predicts the first class.
  Run(Race race, const std::vector<Point>& points, Index split_count, std::uint64_t seed)
      : race_(std::move(race)), order_(first_indices(split_count)) {
    Random(Random(seed).bits()).shuffle(order_);
    for (const Point& point : points) runners_.push_back({point});
  }

  std::vector<Proposal> ask(const Context& /*context*/) override {
    if (done_ == std::ssize(order_)) return {};
    const auto next = order_.begin() + done_;
    Proposal proposal{.splits =
                          Indices(next, next + race_.next_block(std::ssize(runners_), done_, std::ssize(order_)))};
    for (const Runner& runner : runners_) proposal.points.push_back(runner.point);
    done_ += std::ssize(proposal.splits);
    return {proposal};
  }

  void tell(const Proposal& proposal, const Matrix& errors, const Context& /*context*/) override {
    for (Index split = 0; split < std::ssize(proposal.splits); ++split) add(errors, split);
    const Index places = race_.places(std::ssize(runners_));
    drop_failed();
    if (can_rank_) keep_best(places);
  }

 private:
  /// All runners have seen the same splits, so their totals rank them as their means would.
  struct Runner {
    Point point;
    double total = 0;

    [[nodiscard]] bool has_failed() const { return total == infinity; }
  };

  /// Adds one split's errors to the totals. If any runner's error is undefined, the split is skipped for all of them,
  /// except that a failed fit, whose error is infinite, always counts.
  void add(const Matrix& errors, Index split) {
    bool is_defined = true;
    bool has_number = false;
    for (Index runner = 0; runner < std::ssize(runners_); ++runner) {
      is_defined = is_defined && !std::isnan(errors(split, runner));
      has_number = has_number || std::isfinite(errors(split, runner));
    }
    for (Index runner = 0; runner < std::ssize(runners_); ++runner) {
      if (is_defined || errors(split, runner) == infinity) runners_[runner].total += errors(split, runner);
    }
    can_rank_ = can_rank_ || (is_defined && has_number);
  }

  /// If all have failed, the first goes on, because a run must try some point on every split.
  void drop_failed() {
    if (std::ranges::all_of(runners_, &Runner::has_failed))
      runners_.resize(1);
    else
      std::erase_if(runners_, [](const Runner& runner) { return runner.has_failed(); });
  }

  /// The runners keep their order. Of two that tie for the last place, the earlier one gets it.
  void keep_best(Index places) {
    Indices ranking = first_indices(std::ssize(runners_));
    std::ranges::stable_sort(ranking, {}, [&](Index runner) { return runners_[runner].total; });
    const double lead = runners_[ranking.front()].total;
    const double tie = lead + 1e-12 * std::abs(lead);  // Equal errors can be added up in a different order.
    while (places < std::ssize(ranking) && runners_[ranking[places]].total <= tie) ++places;
    ranking.resize(std::min(places, std::ssize(ranking)));
    std::ranges::sort(ranking);
    std::vector<Runner> kept;
    for (const Index runner : ranking) kept.push_back(std::move(runners_[runner]));
    runners_ = std::move(kept);
  }

  Race race_;
  Indices order_;
  std::vector<Runner> runners_;
  Index done_ = 0;
  bool can_rank_ = false;
};

Description Race::describe() {
  const Range share{.low = 0, .high = 1, .excludes_low = true};
  return {.name = "race",
          .summary = "Drops the settings that lose on the first splits",
          .details =
              "Successive halving over the splits, which are taken in a random order. Every listed setting runs on a "
              "first block of splits. After each block only the best share by mean error so far goes on, rounded up, "
              "and any that tie with the leader. A setting whose fit fails drops out at once. With a range, it "
              "races settings drawn at random.",
          .parameters = {trials_parameter("How many settings to draw if a parameter has a range"),
                         {.name = "first",
                          .summary = "The share of the splits that is run before each round of dropping settings",
                          .range = share,
                          .default_value = "0.2"},
                         {.name = "keep",
                          .summary = "The share of the settings that survive each round",
                          .range = share,
                          .default_value = "0.5"}}};
}

Race::Race(const Setting& setting)
    : trials_(setting.integer("trials")), first_(setting.real("first")), keep_(setting.real("keep")) {}

Forecast Race::forecast(const Domain& domain) const {
  Forecast forecast{.candidates = domain.listed.empty() ? possible_trials(domain, trials_) : std::ssize(domain.listed)};
  for (Index runners = forecast.candidates, done = 0; done < domain.split_count; runners = places(runners)) {
    const Index block = next_block(runners, done, domain.split_count);
    forecast.fits += runners * block;
    done += block;
  }
  return forecast;
}

std::unique_ptr<SearchRun> Race::start(const Domain& domain, const Context& context) const {
  return std::make_unique<Run>(*this,
                               domain.listed.empty() ? random_points(domain, trials_, context.seed()) : domain.listed,
                               domain.split_count, context.seed());
}

Index Race::next_block(Index runners, Index done, Index split_count) const {
  if (runners == 1) return split_count - done;
  return std::clamp<Index>(std::llround(first_ * static_cast<double>(split_count)), 1, split_count - done);
}

Index Race::places(Index runners) const {
  const double exact = keep_ * static_cast<double>(runners);
  return static_cast<Index>(std::ceil(exact * (1 - 1e-12)));  // In floating point, 0.28 * 25 is just above 7.
}

}  // namespace foldwise::searches
