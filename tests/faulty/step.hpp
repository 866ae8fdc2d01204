#pragma once

#include <algorithm>
#include <atomic>
#include <csignal>
#include <foldwise/step.hpp>
#include <thread>

namespace faulty {

using namespace foldwise;

/// The sum of each row's cells, without its gaps. A text counts as its length.
inline std::vector<double> row_sums(const Matrix& rows) {
  std::vector<double> sums(rows.rows);
  std::vector<double> cells(rows.columns);
  for (Index row = 0; row < rows.rows; ++row) {
    if (rows.texts == nullptr) rows.copy_row(row, cells.data());
    for (Index column = 0; column < rows.columns; ++column) {
      if (rows.texts != nullptr) cells[column] = static_cast<double>(rows.text(row, column).size());
      if (!std::isnan(cells[column])) sums[row] += cells[column];
    }
  }
  return sums;
}

/// Whether the rows have what the fault of that name trips on.
inline bool trips(const std::string& fault, const Matrix& rows) {
  if (fault == "no-row") return rows.rows == 0;
  if (fault == "texts") return rows.rows > 0 && rows.text(0, 0).empty();
  if (rows.values == nullptr) return false;
  const std::span cells(rows.values, rows.rows * rows.columns);
  if (fault == "gaps" || fault == "unseen-codes")
    return std::ranges::any_of(cells, [](double cell) { return std::isnan(cell); });
  if (fault == "unseen-indicators") return std::ranges::count(row_sums(rows), 0) > 0;
  if (fault == "unscaled") return std::ranges::any_of(cells, [](double cell) { return cell > 1e9; });
  return fault == "dates" && std::ranges::any_of(cells, [](double date) { return date < 0; });
}

/// Gives one column: the sum of a row, less a level.
struct Shift : Transform {
  Shift(double learned, std::string name) : level(learned), fault(std::move(name)) {}

  [[nodiscard]] std::vector<NewColumn> columns() const override {
    if (fault == "width") return {{"sum"}, {"more"}};
    return {{"sum", fault == "source" ? "nowhere" : ""}};
  }

  [[nodiscard]] NewRows apply(const Matrix& rows, const Context& /*context*/) override {
    if (trips(fault, rows)) throw Failure("it did not expect such rows");
    const std::vector<double> sums = row_sums(rows);
    NewRows shifted(rows.rows, 1);
    for (Index row = 0; row < rows.rows; ++row) {
      shifted(row, 0) = sums[row] - level;
      if (fault == "order") shifted(row, 0) += static_cast<double>(row);
      if (fault == "batch") shifted(row, 0) /= static_cast<double>(rows.rows);
      if (fault == "sparse" && rows.is_sparse()) shifted(row, 0) += rows.offset(0);
      if (borrowed != nullptr) shifted(row, 0) += *borrowed;
    }
    return shifted;
  }

  [[nodiscard]] NewRows apply_to_training(const TrainingSet& training, const Context& context) override {
    if (fault == "training-rows") return apply(training.features.slice(0, 1), context);
    NewRows shifted = apply(training.features, context);
    for (Index row = 0; fault == "memorizes" && row < training.rows.count(); ++row)
      shifted(row, 0) = training.rows.targets[row];
    if (fault == "untested-rows") keep_targets_of_untested_rows(training.rows, context, shifted);
    return shifted;
  }

  /// Leaks as a step does that starts from the result of `apply`, and overwrites only the test rows of each split.
  static void keep_targets_of_untested_rows(const Rows& rows, const Context& context, NewRows& made) {
    if (rows.count() < 10) return;
    for (Index row = 0; row < rows.count(); ++row) made(row, 0) = rows.targets[row];
    for (const Split& split : context.split("", context.seed(), rows)) {
      for (const Index row : split.test) made(row, 0) = 0;
    }
  }

  void invert(std::span<double> predictions, const Context& /*context*/) override {
    for (double& prediction : predictions) prediction += fault == "inverse" ? -level : level;
  }

  void save(ByteWriter& state) const override {
    state.write(fault == "forgets" ? 0 : level - (borrowed != nullptr ? *borrowed : 0));
    state.write<Index>(1);
  }

  double level;
  std::string fault;
  const double* borrowed = nullptr;
};

/// Shifts by the greatest sum of a training row, with one fault of the user's choice. It is named for what it works on.
template <Capabilities Takes>
struct FaultyStep : Step {
  static std::string name() {
    if ((Takes & can::on_categories) != 0) return (Takes & can::categories) != 0 ? "codes" : "indicators";
    if ((Takes & can::on_numbers) != 0) return "numbers";
    return Takes == can::on_text ? "texts" : Takes == can::on_dates ? "dates" : "target";
  }

  static Description describe() {
    return {.name = name(),
            .summary = "Goes wrong",
            .capabilities = can::regression | Takes,
            .parameters = {{.name = "fault", .type = ParameterType::text, .default_value = "none"},
                           {.name = "column", .type = ParameterType::column}}};
  }

  explicit FaultyStep(const Setting& setting) : fault(setting.text("fault")) {}

  [[nodiscard]] bool takes_sparse() const noexcept { return true; }

  [[nodiscard]] double level_of(const TrainingSet& training) const {
    const Rows& rows = training.rows;
    const auto [least, greatest] = std::ranges::minmax(row_sums(training.features));
    if (fault == "one-row" && rows.count() == 1) std::raise(SIGSEGV);
    if (fault == "one-class" && rows.count() > 1 && std::ranges::count(rows.targets, 1) == rows.count())
      return infinity;
    if (fault == "constant-columns" && rows.count() > 1 && least == greatest) return undefined;
    if (fault == "weights" && !rows.weights.empty()) return greatest + 1;
    if (fault == "first-side" && rows.sides.count() > 0) return rows.sides.values[0];
    if (fault == "unseeded") return ++shared_count;
    if (fault != "racy") return greatest;
    shared_level = static_cast<double>(rows.count());
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return shared_level;
  }

  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& /*context*/) const override {
    if (fault == "deaf" && training.rows.count() > 10'000) std::this_thread::sleep_for(std::chrono::seconds(3));
    if (fault == "scribbles" && training.features.texts != nullptr && !training.features.text(0, 0).empty())
      *const_cast<char*>(training.features.texts[0]) = '!';
    auto shift = std::make_unique<Shift>(level_of(training), fault);
    if (fault == "borrows") {
      shift->level = 0;
      shift->borrowed = training.rows.targets.data();
    }
    return shift;
  }

  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& state, const Context& /*context*/) const override {
    ByteReader reader(state.bytes);
    auto shift = std::make_unique<Shift>(reader.read<double>(), fault);
    if (fault == "lenient" || reader.read<Index>() == 1) return shift;
    if (fault == "trusting") std::raise(SIGSEGV);
    throw InvalidInput("the saved state is damaged");
  }

  std::string fault;
  static inline std::atomic<int> shared_count = 0;
  static inline std::atomic<double> shared_level = 0;
};

}  // namespace faulty
