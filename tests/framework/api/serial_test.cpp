#include <atomic>
#include <future>
#include <thread>

#include "framework/api/fixtures.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// Notes whether two calls of one component were ever under way at once.
class Overlaps {
 public:
  template <class Work>
  void during(const Work& work) {
    if (++calls_ > 1) seen_ = true;
    work();
    std::this_thread::sleep_for(std::chrono::microseconds(50));
    --calls_;
  }

  [[nodiscard]] bool seen() const { return seen_; }

 private:
  std::atomic<int> calls_ = 0;
  std::atomic<bool> seen_ = false;
};

struct SerialLoss : SetLoss {
  static Description describe() { return {.name = "serial", .capabilities = can::regression | can::serial}; }
  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override {
    overlaps.during([] {});
    return std::abs(rows.mean(rows.targets) - predictions.values[0]);
  }

  static inline Overlaps overlaps;
};

struct SerialModel : Model {
  struct Zero : Fitted {
    ~Zero() override {
      overlaps.during([] {});
    }
    void predict(const Matrix& /*features*/, const PredictionBuffers& out, const Context& /*context*/) override {
      overlaps.during([&] { std::fill(out.values.begin(), out.values.end(), 0); });
    }
  };

  static Description describe() { return {.name = "serial", .capabilities = can::regression | can::serial}; }

  /// A thread that waits for its loop must not start another fit meanwhile.
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& /*training*/, const Context& context) const override {
    overlaps.during([&] { context.parallel_for(4, [](Index /*index*/) { std::this_thread::yield(); }); });
    return std::make_unique<Zero>();
  }

  static inline Overlaps overlaps;
};

}  // namespace

TEST_CASE("the calls of a serial component take turns, across studies and registries") {
  const Dataset data = Made(40, 2, false).dataset();
  const auto study = [&](const char* split) {
    Registry own;
    own.add<SerialLoss, SerialModel>();
    return compare(own, data, {.models = {"serial", "linear"}, .loss = "serial", .split = split}).chosen;
  };
  auto second = std::async(std::launch::async, study, "kfold:k=5:repeats=8");
  auto third = std::async(std::launch::async, study, "holdout");
  CHECK_FALSE(study("kfold:k=4:repeats=8").empty());
  CHECK_FALSE(second.get().empty());
  CHECK_FALSE(third.get().empty());
  CHECK_FALSE(SerialLoss::overlaps.seen());
  CHECK_FALSE(SerialModel::overlaps.seen());
}
