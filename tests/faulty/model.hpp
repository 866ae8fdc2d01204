#pragma once

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <foldwise/plugin.hpp>
#include <thread>

namespace faulty {

using namespace foldwise;

/// Predicts the weighted mean, or the first class, with one fault of the user's choice.
struct FaultyModel : Model {
  struct Level : Fitted {
    Level(double level, std::string name) : value(level), fault(std::move(name)) {}

    void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
      std::fill_n(out.values.begin(), features.rows - (fault == "skips-row" ? 1 : 0), out.class_count == 0 ? value : 0);
      std::fill(out.probabilities.begin(), out.probabilities.end(), fault == "bad-sum" ? 0.4 : 0.5);
    }
    void save(ByteWriter& state) const override { state.write(fault == "forgets" ? 0.0 : value); }

    double value;
    std::string fault;
  };

  static Description describe() {
    return {.name = "faulty",
            .summary = "Goes wrong",
            .capabilities = can::regression | can::binary | can::weights | can::probabilities,
            .parameters = {{.name = "fault", .type = ParameterType::text, .default_value = "none"}}};
  }

  explicit FaultyModel(const Setting& setting) : fault(setting.text("fault")) {}

  void misbehave(const TrainingSet& training) const {
    const Rows& rows = training.rows;
    const bool one_class =
        std::all_of(rows.targets.begin(), rows.targets.end(), [&](double target) { return target == rows.targets[0]; });
    if (fault == "segfault" || (fault == "one-row" && rows.count() == 1) ||
        (fault == "one-column" && training.features.columns == 1) ||
        (fault == "no-column" && training.features.columns == 0) ||
        (fault == "one-class" && one_class && rows.count() > 1)) {
      std::raise(SIGSEGV);
    }
    if (fault == "abort") std::abort();
    if (fault == "exit") _exit(3);
    if (fault == "killed") std::raise(SIGKILL);  // As the kernel ends a process that exhausts memory.
    // Under ASan, only the form of new that does not throw survives a refusal.
    if (fault == "greedy" && operator new (std::size_t{1} << 60U, std::nothrow) == nullptr) throw std::bad_alloc();
    if (fault == "throws") throw 42;
    if (fault == "hang") std::this_thread::sleep_for(std::chrono::minutes(10));
    if (fault == "deaf" && rows.count() > 10'000) std::this_thread::sleep_for(std::chrono::seconds(3));
    if (fault == "prints") std::puts("chatter on standard output");
    if (fault == "scribbles" && training.features.columns > 0) const_cast<double*>(training.features.values)[0] = 0;
  }

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& /*context*/) const override {
    misbehave(training);
    double level = training.rows.mean(training.rows.targets);
    if (fault == "unseeded") level += ++shared_count;
    if (fault == "weights" && !training.rows.weights.empty()) level += 1;
    if (fault == "racy") {
      shared_level = level;
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      level = shared_level;
    }
    return std::make_unique<Level>(level, fault);
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& /*context*/) const override {
    return std::make_unique<Level>(ByteReader(state.bytes).read<double>(), fault);
  }

  static void put_ones(Index rows, const TrainingSet& training, const CellSink& put) {
    PredictionStore ones = PredictionStore::with_room(rows, training.rows.class_count(), training.outputs);
    std::fill(ones.values.begin(), ones.values.end(), 1);
    put(0, 0, ones.view());
  }

  static void path(std::span<const FaultyModel* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& put, const Context& /*context*/) {
    if (models[0]->fault == "path") put_ones(test.rows, training, put);
  }

  static void folds(std::span<const FaultyModel* const> models, const Folds& folds, const CellSink& put,
                    const Context& /*context*/) {
    if (models[0]->fault == "folds") put_ones(std::ssize(folds.splits[0].test), folds.data, put);
  }

  std::string fault;
  static inline std::atomic<int> shared_count = 0;
  static inline std::atomic<double> shared_level = 0;
};

}  // namespace faulty
