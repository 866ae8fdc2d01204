#include "grid.hpp"

#include "single_batch.hpp"

namespace foldwise::searches {
namespace {

void refuse_ranges(const Domain& domain) {
  for (const Dimension& dimension : domain.dimensions) {
    if (dimension.kind != Dimension::Kind::range) continue;
    throw InvalidInput("a grid needs a list of values, but " + dimension.name +
                       " has a range. Give it a count, such as " + (dimension.logarithmic ? "@10log" : "@10") +
                       ", or pass --search tpe.");
  }
}

}  // namespace

Description Grid::describe() {
  return {.name = "grid",
          .summary = "Tries every listed setting on every split",
          .details =
              "The settings are every combination of the parameters' values, or a model's portfolio. They are all "
              "fitted in one batch. It cannot search a range."};
}

Forecast Grid::forecast(const Domain& domain) const {
  refuse_ranges(domain);
  return {.candidates = std::ssize(domain.listed), .fits = std::ssize(domain.listed) * domain.split_count};
}

std::unique_ptr<SearchRun> Grid::start(const Domain& domain, const Context& /*context*/) const {
  refuse_ranges(domain);
  return std::make_unique<SingleBatch>(domain.listed, domain.split_count);
}

}  // namespace foldwise::searches
