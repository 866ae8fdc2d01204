// Rows from a generator.
#pragma once

#include "data/data.hpp"
#include "registry/call.hpp"
#include "registry/catalog.hpp"
#include "registry/handles.hpp"

namespace foldwise {

struct DrawSizes {
  Index rows;  ///< Of one training set.
  Index sets = 1;
  Index fresh_rows = 0;
};

/// Draws the training sets, one after another, and then the fresh rows on which the true risk is measured. The fresh
/// rows have their own seed, so changing their number leaves the training sets alone, and the reverse. Throws
/// InvalidInput if the rows would not fit in memory.
std::shared_ptr<Data> draw_data(const GeneratorHandle& generator, const Services& services, std::uint64_t seed,
                                const DrawSizes& sizes);

/// One training set, as CSV.
std::string draw_sample(const Catalog& catalog, const std::string& spec, Index rows, std::uint64_t seed);

}  // namespace foldwise
