// All that a C++ plugin with a blend needs. abi/blend.h is the specification.
#pragma once

#include <foldwise/abi/blend.h>

#include <foldwise/mixture.hpp>
#include <foldwise/plugin.hpp>

namespace foldwise {

/// What the members of a blend predicted for rows that they were not fitted to. Borrowed for one call.
struct BlendMembers {
  Rows rows;
  /// One for each member. In classification they have probabilities, and no scores.
  std::span<const Predictions> predictions;
  LossHandle loss;  ///< The study's loss if that is smooth in the predictions, and otherwise the log loss.
};

/// A model that is the weighted mean of a study's other models. It only chooses the weights; the host does the rest.
class Blend : public Model {
 public:
  /// Returns one weight for each member. None is negative, and they sum to 1.
  [[nodiscard]] virtual std::vector<double> weigh(const BlendMembers& members, const Context& context) const = 0;

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& /*training*/, const Context& /*context*/) const final {
    throw InvalidInput("a blend mixes the models of a study, and cannot be fitted by itself");
  }
};

namespace bridge {

template <class B>
requires std::is_base_of_v<Blend, B>
struct LaterKind<B> {
  static constexpr Index oldest_host = 2;

  static const void* find(std::string_view id) {
    static constexpr fw_model_blend table{sizeof(fw_model_blend), weigh};
    return id == FW_MODEL_BLEND ? &table : nullptr;
  }

 private:
  static fw_status weigh(const fw_instance* model, const fw_context* context, const fw_members* given,
                         double* weights) {
    return guard(context, [&] {
      std::vector<Predictions> predictions;
      for (const fw_predictions* one : span_of(given->predictions, given->count)) predictions.push_back(from_c(*one));
      const BlendMembers members{from_c(*given->rows), predictions, {given->loss_component, given->loss}};
      const std::vector<double> chosen = object<B>(model).weigh(members, Context(context));
      if (chosen.size() != predictions.size()) throw Failure("it did not give one weight for each member");
      std::copy(chosen.begin(), chosen.end(), weights);
    });
  }
};

}  // namespace bridge
}  // namespace foldwise
