#include <foldwise/blend.hpp>

namespace foldwise::blend {

/// Greedy ensemble selection (Caruana et al. 2004).
class GreedyBlend final : public Blend {
 public:
  static Description describe() {
    return {.name = "blend",
            .summary = "Weighted mean of the other models",
            .details =
                "Mixes the numbers or the probabilities of the run's other models, or of the default line-up if it is "
                "named alone. The weights are chosen on the inner splits of each training set. Round after round, the "
                "model that most lowers the loss is added to the mixture, and the best mixture on the way is kept "
                "(Caruana et al. 2004).",
            .capabilities = can::regression | can::classification | can::weights | can::probabilities,
            .parameters = {{.name = "rounds",
                            .summary = "Steps of the greedy selection, each of which adds one model to the mixture",
                            .type = ParameterType::integer,
                            .range = {.low = 1, .high = 10'000},
                            .default_value = "25"}}};
  }

  explicit GreedyBlend(const Setting& setting) : rounds_(setting.integer("rounds")) {}

  [[nodiscard]] std::vector<double> weigh(const BlendMembers& members, const Context& context) const override {
    std::vector<double> counts(members.predictions.size());
    std::vector<double> best_weights;
    Mixture mixture{mixture_of({{members.predictions.front(), 1}})};
    double best_error = infinity;
    for (Index round = 1; round <= rounds_; ++round) {
      context.throw_if_cancelled();
      mixture = best_addition(members, mixture.predictions.view(), 1 / static_cast<double>(round), context);
      ++counts[mixture.added];
      if (round > 1 && !is_lower(mixture.error, best_error)) continue;
      best_error = mixture.error;
      best_weights = counts;
      for (double& weight : best_weights) weight /= static_cast<double>(round);
    }
    return best_weights;
  }

 private:
  struct Mixture {
    PredictionStore predictions;
    std::size_t added = 0;    ///< The member that came last.
    double error = infinity;  ///< Lower is better, and it is infinite where the loss is undefined.
  };

  /// Whether `error` is lower by more than rounding, so that a repeat of an earlier mixture does not replace it.
  static bool is_lower(double error, double other) { return error + 1e-12 * std::abs(error) < other; }

  /// Tries mixing each member into `so_far` with the weight `share`, and returns the best. The first wins a tie.
  static Mixture best_addition(const BlendMembers& members, const Predictions& so_far, double share,
                               const Context& context) {
    const double sign = members.loss.has(can::higher_is_better) ? -1 : 1;
    Mixture best;
    for (std::size_t member = 0; member < members.predictions.size(); ++member) {
      PredictionStore mixed = mixture_of({{so_far, 1 - share}, {members.predictions[member], share}});
      const double error = std::fmin(sign * members.loss.error(members.rows, mixed.view(), context), infinity);
      if (member == 0 || is_lower(error, best.error)) best = {std::move(mixed), member, error};
    }
    return best;
  }

  Index rounds_;
};

}  // namespace foldwise::blend

FOLDWISE_PLUGIN(foldwise::blend::GreedyBlend)
