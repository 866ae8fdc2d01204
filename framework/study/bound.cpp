#include <fmt/core.h>

#include <cmath>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/call.hpp"
#include "registry/catalog.hpp"
#include "registry/handles.hpp"
#include "study/studies.hpp"
#include "text/numbers.hpp"

namespace foldwise {

BoundResult run_bound(const Catalog& catalog, const BoundOptions& options) {
  if ((options.rows > 0) == (options.epsilon > 0))
    throw InvalidInput(
        compose("give either [rows], for the bound's value, or [epsilon], for the rows that it needs; each above 0."));
  if (!(options.error >= 0 && options.error <= 1))
    throw InvalidInput(compose("[error] is a share of the rows, from 0 to 1."));
  const Call call({&catalog});
  const CriterionHandle criterion(catalog.configure("criterion", options.criterion, call));
  if (!criterion.component().has(can::bound)) {
    throw InvalidInput(compose("{} is no bound, and needs a fitted model. Use: foldwise tune DATA [criterion {}]",
                               criterion.component().name(), options.criterion));
  }
  const auto rate = [&](Index rows) {
    const NamedNumbers facts{{FW_FACT_ROWS, rows},
                             {FW_FACT_TRAINING_ERROR, options.error},
                             {FW_FACT_LOSS_LOW, 0},
                             {FW_FACT_LOSS_HIGH, 1},
                             {FW_FACT_HYPOTHESES, 1}};
    return criterion.rate({{facts}, defaults::counting_loss, 2, false, can::classification | can::zero_one}, call)
        .front();
  };

  Index rows = options.rows;
  if (options.epsilon > 0) {
    // Bisects for the fewest rows that suffice; a bound tightens with the rows once it applies at all.
    rows = 1'000'000'000'000'000;
    for (Index too_few = 0; rows - too_few > 1;) {
      const Index middle = too_few + (rows - too_few) / 2;
      (rate(middle).value - options.error <= options.epsilon ? rows : too_few) = middle;
    }
  }
  const Rating rating = rate(rows);
  if (std::isnan(rating.value))
    throw InvalidInput(fmt::format("{} does not apply: {}", options.criterion, rating.reason));
  if (options.epsilon > 0 && rating.value - options.error > options.epsilon) {
    throw InvalidInput(
        compose("not even 1e15 rows bring the bound within {}. Raise [epsilon].", exact_text(options.epsilon)));
  }
  return {options.criterion, rows, options.error, rating.value, lookup(rating.extras, FW_EXTRA_VACUOUS) == 1.0};
}

}  // namespace foldwise
