// The short way to write a step that changes each numeric column on its own.
#pragma once

#include <array>
#include <foldwise/transform.hpp>

namespace foldwise {

/// A step that learns a few numbers from each column, and then maps each of its cells by them. The columns keep their
/// names, the host scales them afterwards, and the step can be saved. `Derived` has, for some N:
///
///     // `cells` has the column's value in each of the training `rows`.
///     std::array<double, N> learn(std::vector<double> cells, const Rows& rows) const;
///     static double apply(double cell, const std::array<double, N>& learned);
///     // Only with can::on_target: undoes `apply`.
///     static double invert(double cell, const std::array<double, N>& learned);
///
/// Declare can::unscaled to be given the numbers of the user's file, and can::gaps to be given NaN for a missing one.
template <class Derived>
class ColumnStep : public Step {
 public:
  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const final {
    auto fitted = std::make_unique<ByColumn>();
    for (Index column = 0; column < training.features.columns; ++column) {
      context.throw_if_cancelled();
      std::vector<double> cells(training.features.rows);
      for (Index row = 0; row < std::ssize(cells); ++row) cells[row] = training.features(row, column);
      fitted->learned.push_back(static_cast<const Derived&>(*this).learn(std::move(cells), training.rows));
      fitted->made.push_back({training.columns[column]->name, training.source(column)});
    }
    return fitted;
  }

  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& state, const Context& /*context*/) const final {
    ByteReader reader(state.bytes);
    auto fitted = std::make_unique<ByColumn>();
    fitted->made = NewColumn::load_all(reader);
    ByteReader::require(std::ssize(fitted->made) == state.column_count);
    fitted->learned.resize(fitted->made.size());
    for (auto& numbers : fitted->learned) {
      for (double& number : numbers) number = reader.read<double>();
    }
    ByteReader::require(reader.remaining() == 0);
    return fitted;
  }

 private:
  struct ByColumn final : Transform {
    using Learned = decltype(std::declval<const Derived&>().learn({}, {}));
    static_assert(std::is_same_v<Learned, std::array<double, std::tuple_size_v<Learned>>>,
                  "learn must return a std::array of double");

    [[nodiscard]] std::vector<NewColumn> columns() const override { return made; }

    [[nodiscard]] NewRows apply(const Matrix& rows, const Context& /*context*/) override {
      NewRows changed(rows.rows, rows.columns);
      for (Index row = 0; row < rows.rows; ++row) {
        for (Index column = 0; column < rows.columns; ++column)
          changed(row, column) = Derived::apply(rows(row, column), learned[column]);
      }
      return changed;
    }

    void invert(std::span<double> predictions, const Context& context) override {
      if constexpr (requires { Derived::invert(0.0, learned.front()); }) {
        for (double& prediction : predictions) prediction = Derived::invert(prediction, learned.front());
      } else {
        Transform::invert(predictions, context);
      }
    }

    void save(ByteWriter& state) const override {
      NewColumn::save_all(made, state);
      for (const Learned& numbers : learned) {
        for (const double number : numbers) state.write(number);
      }
    }

    std::vector<NewColumn> made;
    std::vector<Learned> learned;
  };
};

}  // namespace foldwise
