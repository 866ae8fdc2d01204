#include "random_search.hpp"

#include "parameters.hpp"
#include "single_batch.hpp"
#include "untried_points.hpp"

namespace foldwise::searches {

Description RandomSearch::describe() {
  return {.name = "random",
          .summary = "Tries settings that are drawn at random",
          .details =
              "Each parameter is drawn on its own: evenly over a range, or evenly in its logarithm for @log. Without "
              "a range it draws among the listed settings. No setting is tried twice, so there are fewer trials if "
              "there are fewer settings. They are all fitted in one batch.",
          .parameters = {trials_parameter("How many settings to try")}};
}

RandomSearch::RandomSearch(const Setting& setting) : trials_(setting.integer("trials")) {}

Forecast RandomSearch::forecast(const Domain& domain) const {
  const Index candidates = possible_trials(domain, trials_);
  return {.candidates = candidates, .fits = candidates * domain.split_count};
}

std::unique_ptr<SearchRun> RandomSearch::start(const Domain& domain, const Context& context) const {
  return std::make_unique<SingleBatch>(random_points(domain, trials_, context.seed()), domain.split_count);
}

}  // namespace foldwise::searches
