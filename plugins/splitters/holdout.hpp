// One test set, and its repetition.
#pragma once

#include <foldwise/random.hpp>
#include <foldwise/splitter.hpp>

#include "parameters.hpp"

namespace foldwise::splitters {

/// Draws test sets of a fixed share.
class TestShare {
 public:
  explicit TestShare(const Setting& setting) : share_(setting.real("test")), stratify_(is_on(setting, "stratify")) {}

  /// How many of `count` to test. At least one is tested, and at least one is left to train on.
  [[nodiscard]] Index of(Index count) const;

  [[nodiscard]] Splits draw(const Rows& rows, Index repeats, const Context& context) const;

 private:
  [[nodiscard]] std::vector<char> choose(std::vector<Indices>& members, Index unit_count, Random& random) const;

  double share_;
  bool stratify_;
};

/// `holdout`: one test set.
class Holdout final : public Splitter {
 public:
  static Description describe();
  explicit Holdout(const Setting& setting) : share_(setting) {}
  [[nodiscard]] Splits split(const Rows& rows, const Context& context) const override;

 private:
  TestShare share_;
};

/// `subsample`: repeated random test sets.
class Subsample final : public Splitter {
 public:
  static Description describe();
  explicit Subsample(const Setting& setting) : share_(setting), repeats_(setting.integer("repeats")) {}
  [[nodiscard]] Splits split(const Rows& rows, const Context& context) const override;

 private:
  TestShare share_;
  Index repeats_;
};

}  // namespace foldwise::splitters
