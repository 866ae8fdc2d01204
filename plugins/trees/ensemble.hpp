#pragma once

#include <foldwise/model.hpp>

#include "tree.hpp"

namespace foldwise::trees {

/// How a row's sums become its prediction.
enum class Link : std::uint8_t {
  mean,         ///< One sum, which is divided by the number of trees.
  identity,     ///< One sum, which is the prediction.
  exponential,  ///< One sum, which is the logarithm of the prediction.
  votes,        ///< A sum for each class, in proportion to its probability.
  logistic,     ///< One sum, which is the log-odds of the second of two classes.
  softmax,      ///< A sum for each class, which is its log-probability up to a constant.
};

/// A fitted `tree`, `forest` or `boost`. Each row's sums begin at `start`, and every tree adds a leaf to them.
class Ensemble final : public Fitted {
 public:
  Ensemble(Link link, std::vector<double> start, std::vector<Tree> trees);
  static Ensemble read(const SavedState& saved);

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override;
  [[nodiscard]] NamedNumbers facts() const override;
  void save(ByteWriter& state) const override;

  /// Staged predictions: those of the first n trees, for rising n. Each stage adds only the new trees.
  class Stages {
   public:
    Stages(const Ensemble& ensemble, const Matrix& features);
    /// `tree_count` is no less than in the call before.
    void predict(Index tree_count, const PredictionBuffers& predictions, const Context& context);

   private:
    const Ensemble& ensemble_;
    Matrix features_;
    std::vector<double> sums_;
    Index added_ = 0;
  };

 private:
  Link link_;
  std::vector<double> start_;
  std::vector<Tree> trees_;
};

/// One fit that serves several values of the parameter `trees`.
struct Growth {
  Ensemble ensemble;
  Indices tree_counts;  ///< For each value, how many of the ensemble's first trees a fit with that value would have.
};

}  // namespace foldwise::trees
