// Faults in what a component declares beyond the contract of 1.0.
#include "raw_model.hpp"

namespace faulty {

struct FalseObjective : RowLoss<FalseObjective> {
  static Description describe() {
    return {
        .name = "objective", .summary = "The absolute error, which claims the mean", .capabilities = can::regression};
  }
  static double loss(double target, const Prediction& prediction) { return std::abs(target - prediction.value); }
  static LossObjective objective() { return {LossObjective::Family::squared}; }
};

}  // namespace faulty

using namespace faulty;

FOLDWISE_PLUGIN(RawModel, BadPortfolio<Flaw::unknown_parameter>, BadPortfolio<Flaw::out_of_range_when_large>,
                BadPortfolio<Flaw::changing>, ClaimsVersion<1>, ClaimsVersion<2>, ClaimsVersion<3>, FalseObjective)
