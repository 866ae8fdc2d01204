#include <foldwise/search.hpp>
#include <set>

using namespace foldwise;

/// One run, on one set of rows. The host takes turns with it: `ask`, fit, `tell`, and so on.
struct MyRun : SearchRun {
  MyRun(Domain where, Index steps, std::uint64_t seed) : domain(std::move(where)), steps_left(steps), random(seed) {
    for (const Dimension& dimension : domain.dimensions) best.push_back(dimension.at(0.5));
  }

  std::vector<Proposal> ask(const Context& /*context*/) override {
    for (; steps_left > 0; --steps_left) {
      Point point = best;
      const Index place = random.below(std::ssize(point));
      if (!tried.empty() && domain.has_effect(place, point))
        point[place] = domain.dimensions[place].at(random.uniform());
      if (!tried.insert(point).second) continue;
      --steps_left;
      return {{.points = {point}, .splits = first_indices(domain.split_count)}};
    }
    return {};  // An empty batch ends the run.
  }

  void tell(const Proposal& proposal, const Matrix& errors, const Context& /*context*/) override {
    double total = 0;  // A failed fit makes it infinite. NaN means that the split defines no error.
    for (Index split = 0; split < errors.rows; ++split) total += std::isnan(errors(split, 0)) ? 0 : errors(split, 0);
    if (total >= best_total) return;
    best = proposal.points[0];
    best_total = total;
  }

  Domain domain;
  Index steps_left;
  Random random;
  std::set<Point> tried;
  Point best;
  double best_total = infinity;
};

struct MySearch : Search {
  static Description describe() {
    return {.name = "@NAME@",
            .summary = "Starts in the middle, and redraws one parameter of the best setting at a time",
            .parameters = {{.name = "steps",
                            .summary = "How many times to draw",
                            .type = ParameterType::integer,
                            .range = {1, 10'000},
                            .default_value = "30"}}};
  }

  explicit MySearch(const Setting& setting) : steps(setting.integer("steps")) {}

  Forecast forecast(const Domain& domain) const override {
    Index candidates = 1;  // One for each draw, unless the domain has fewer points.
    for (const Dimension& dimension : domain.dimensions)
      candidates = dimension.kind == Dimension::Kind::range ? steps : std::min(steps, candidates * dimension.count);
    return {.candidates = candidates, .fits = candidates * domain.split_count};
  }

  std::unique_ptr<SearchRun> start(const Domain& domain, const Context& context) const override {
    return std::make_unique<MyRun>(domain, steps, context.seed());
  }

  Index steps;
};

FOLDWISE_PLUGIN(MySearch)
