#include "kfold.hpp"

#include <algorithm>
#include <bit>

#include "parameters.hpp"

namespace foldwise::splitters {

Description KFold::describe() {
  return {.name = "kfold",
          .summary = "Cross-validation: each of k folds is tested once",
          .details =
              "Fold sizes differ by at most 1, and so do the counts of each class if stratified. Groups stay whole, "
              "and are placed so as to even out those counts. With shuffle=no and stratify=no the folds are blocks "
              "in file order, the first n mod k one longer.",
          .capabilities = can::groups,
          .parameters = {{.name = "k",
                          .summary = "The number of folds",
                          .type = ParameterType::integer,
                          .range = at_least(2),
                          .default_value = "10"},
                         repeats_parameter("1"),
                         switch_parameter("shuffle", "Put the rows in random order first"),
                         stratify_parameter()}};
}

KFold::KFold(const Setting& setting)
    : folds_(setting.integer("k")),
      repeats_(setting.integer("repeats")),
      shuffle_(is_on(setting, "shuffle")),
      stratify_(is_on(setting, "stratify")) {
  if (repeats_ > 1 && !shuffle_) {
    throw InvalidInput("with shuffle=no every repeat of kfold is the same. Leave out repeats, or use shuffle=yes.");
  }
}

Splits KFold::split(const Rows& rows, const Context& context) const {
  const Units units(rows);
  units.require(folds_, "kfold:k=" + std::to_string(folds_), "Lower k, or use more data.");
  const Strata strata(rows, stratify_);
  const bool in_blocks = units.are_rows() || (!shuffle_ && strata.count() == 1);
  require_room(repeats_, folds_, rows.count(), context);
  Random random(context.seed());
  Splits splits;
  for (Index repeat = 0; repeat < repeats_; ++repeat) {
    context.throw_if_cancelled();
    const Indices folds = in_blocks ? cut_blocks(units, strata, random) : pack_groups(units, strata, random, context);
    const Index first = std::ssize(splits);
    splits.resize(first + folds_, {.tag = repeat, .stratified = strata.count() > 1});
    for (Index fold = 0; fold < folds_; ++fold) splits[first + fold].test.reserve(rows.count() / folds_ + 1);
    for (Index row = 0; row < rows.count(); ++row) splits[first + folds[units.of_row(row)]].test.push_back(row);
  }
  return splits;
}

/// Assigns each unit a fold by cutting each stratum into k blocks. If a stratum does not divide evenly, some blocks get
/// one more unit. These extra units go round the folds in turn, continuing from one stratum to the next, so that the
/// folds' sizes differ by at most 1.
Indices KFold::cut_blocks(const Units& units, const Strata& strata, Random& random) const {
  Indices folds(units.count());
  Index first_longer = 0;
  for (Indices& members : strata.divide(units)) {
    if (shuffle_) random.shuffle(members);
    const Index leftover = std::ssize(members) % folds_;
    auto next = members.begin();
    for (Index fold = 0; fold < folds_; ++fold) {
      const bool longer = (fold - first_longer + folds_) % folds_ < leftover;
      for (Index left = std::ssize(members) / folds_ + (longer ? 1 : 0); left > 0; --left) folds[*next++] = fold;
    }
    first_longer = (first_longer + leftover) % folds_;
  }
  return folds;
}

/// Large groups first, as they are the hardest to even out. Sizes within a factor of two count as equal: an exact
/// order would make every repeat the same.
Indices KFold::packing_order(const Units& units, Random& random) const {
  Indices order = first_indices(units.count());
  if (shuffle_) random.shuffle(order);
  const auto magnitude = [&](Index unit) { return std::bit_width(units.rows_of(unit).size()); };
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return magnitude(a) > magnitude(b); });
  return order;
}

/// Assigns each group a fold, greedily. A group goes to the fold that so far holds the smallest share of the strata of
/// its rows. Ties go to the fold with the fewest rows.
Indices KFold::pack_groups(const Units& units, const Strata& strata, Random& random, const Context& context) const {
  Indices folds(units.count());
  std::vector<std::vector<double>> shares(strata.count(), std::vector<double>(folds_));
  Indices sizes(folds_);
  std::vector<std::pair<double, Index>> crowding(folds_);
  for (const Index unit : packing_order(units, random)) {
    context.throw_if_cancelled();
    for (Index fold = 0; fold < folds_; ++fold) crowding[fold] = {0, sizes[fold]};
    for (const Index row : units.rows_of(unit)) {
      for (Index fold = 0; fold < folds_; ++fold) crowding[fold].first += shares[strata.of_row(row)][fold];
    }
    const Index chosen = std::min_element(crowding.begin(), crowding.end()) - crowding.begin();
    for (const Index row : units.rows_of(unit)) {
      const Index stratum = strata.of_row(row);
      shares[stratum][chosen] += 1.0 / static_cast<double>(strata.size(stratum));
    }
    sizes[chosen] += std::ssize(units.rows_of(unit));
    folds[unit] = chosen;
  }
  return folds;
}

}  // namespace foldwise::splitters
