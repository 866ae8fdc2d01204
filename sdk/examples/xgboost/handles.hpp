// XGBoost's C API, with owners for its handles and exceptions for its statuses.
#pragma once

#include <xgboost/c_api.h>

#include <algorithm>
#include <foldwise/plugin.hpp>

namespace example {

using namespace foldwise;

inline void check(int status) {
  if (status == 0) return;
  const std::string_view message = XGBGetLastError();
  throw Failure("XGBoost: " + std::string(message.substr(0, message.find('\n'))));  // A stack trace follows.
}

using Handle = std::unique_ptr<void, int (*)(void*)>;

/// XGBoost works in single precision, and refuses an infinity. A gap stays NaN.
inline float to_float(double value) {
  constexpr double largest = 1e37;
  return static_cast<float>(std::clamp(value, -largest, largest));
}

/// `rows` is a Matrix or a TrainingSet. `is_category` has an entry for each column.
template <class Source>
Handle make_matrix(const Source& rows, Index row_count, const std::vector<char>& is_category) {
  std::vector<float> cells;
  cells.reserve(row_count * is_category.size());
  for (Index row = 0; row < row_count; ++row) {
    for (const double value : rows.row(row)) cells.push_back(to_float(value));
  }
  DMatrixHandle made = nullptr;
  check(XGDMatrixCreateFromMat_omp(cells.data(), row_count, is_category.size(), to_float(undefined), &made, 1));
  Handle matrix(made, XGDMatrixFree);

  std::vector<const char*> types;
  for (const char category : is_category) types.push_back(category != 0 ? "c" : "q");
  check(XGDMatrixSetStrFeatureInfo(made, "feature_type", types.data(), types.size()));
  return matrix;
}

inline void set_field(const Handle& matrix, const char* field, std::span<const double> values) {
  std::vector<float> floats(values.size());
  std::transform(values.begin(), values.end(), floats.begin(), to_float);
  check(XGDMatrixSetFloatInfo(matrix.get(), field, floats.data(), floats.size()));
}

class Booster {
 public:
  /// XGBoost keeps the predictions for a `training` matrix from one round to the next.
  explicit Booster(DMatrixHandle training = nullptr) : handle_(nullptr, XGBoosterFree) {
    BoosterHandle made = nullptr;
    check(XGBoosterCreate(&training, training != nullptr ? 1 : 0, &made));
    handle_.reset(made);
    set("nthread", "1");  // The host runs many fits at once.
    set("verbosity", "0");
  }

  [[nodiscard]] BoosterHandle get() const { return handle_.get(); }

  void set(const char* name, const std::string& value) { check(XGBoosterSetParam(get(), name, value.c_str())); }

  /// From the first `rounds` rounds, or from all if that is 0. Valid until the next call on this thread.
  [[nodiscard]] std::span<const float> predict(const Handle& matrix, Index rounds) {
    const std::string options =
        R"({"type": 0, "training": false, "strict_shape": true, "iteration_begin": 0, "iteration_end": )" +
        std::to_string(rounds) + '}';
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* values = nullptr;
    check(XGBoosterPredictFromDMatrix(get(), matrix.get(), options.c_str(), &shape, &dimensions, &values));
    return {values, shape[0] * shape[1]};
  }

  [[nodiscard]] std::string bytes() const {
    bst_ulong size = 0;
    const char* start = nullptr;
    check(XGBoosterSaveModelToBuffer(get(), R"({"format": "json"})", &size, &start));
    return {start, size};
  }

  void load(const std::string& bytes) { check(XGBoosterLoadModelFromBuffer(get(), bytes.data(), bytes.size())); }

 private:
  Handle handle_;
};

}  // namespace example
