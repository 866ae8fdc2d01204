// The classes of a step. A plugin includes step.hpp, which adds what FOLDWISE_PLUGIN needs to offer them.
#pragma once

#include <foldwise/abi/step.h>

#include <foldwise/model.hpp>

namespace foldwise {

/// A column that a step makes. The host imputes its missing values and scales it as the next step or the model needs.
struct NewColumn {
  std::string name{};
  std::string source{};  ///< The user's feature that it came from; empty if it mixes several.
  /// If true, the host does not scale it. Each cell is then (x - offset) / scale, where x is the quantity that `name`
  /// stands for, and a model reports its coefficient for x.
  bool scaled = false;
  double offset = 0;
  double scale = 1;
  bool indicator = false;             ///< Its cells are 0 or 1, and are never scaled.
  std::vector<std::string> levels{};  ///< If there are any, it is a category, and its cells are indices into these.

  /// Describes a numeric column or an indicator that a step passes on as it was given. The host does not scale it
  /// again, so a step that declares can::unscaled gives `{given.name, given.source}` instead.
  static NewColumn unchanged(const Column& given) {
    if (given.kind == FW_COLUMN_CATEGORY) throw Failure("it passes on the codes of a category as if they were numbers");
    return {given.name, given.source, true, given.offset, given.scale, given.kind == FW_COLUMN_INDICATOR};
  }

  bool operator==(const NewColumn&) const = default;

  void save(ByteWriter& state) const {
    state.write(name);
    state.write(source);
    state.write(std::vector<double>{scaled ? 1.0 : 0.0, offset, scale, indicator ? 1.0 : 0.0});
    state.write<Index>(std::ssize(levels));
    for (const std::string& level : levels) state.write(level);
  }

  static NewColumn load(ByteReader& state) {
    NewColumn column{state.read_text(), state.read_text()};
    const auto numbers = state.read_vector<double>();
    ByteReader::require(numbers.size() == 4);
    column = {column.name, column.source, numbers[0] != 0, numbers[1], numbers[2], numbers[3] != 0};
    for (auto left = state.read<Index>(); left > 0; --left) column.levels.push_back(state.read_text());
    return column;
  }

  static void save_all(std::span<const NewColumn> columns, ByteWriter& state) {
    state.write<Index>(std::ssize(columns));
    for (const NewColumn& column : columns) column.save(state);
  }

  static std::vector<NewColumn> load_all(ByteReader& state) {
    const auto count = state.read<Index>();
    ByteReader::require(count >= 0);
    std::vector<NewColumn> columns;
    while (std::ssize(columns) < count) columns.push_back(load(state));
    return columns;
  }
};

/// The rows that a step gives, dense or sparse.
class NewRows {
 public:
  /// Dense rows, with every cell 0.
  NewRows(Index rows, Index columns) : rows_(rows), columns_(columns), values_(rows * columns) {}

  /// A copy of a dense or a sparse matrix, as a dense one.
  explicit NewRows(const Matrix& rows) : NewRows(rows.rows, rows.columns) {
    for (Index row = 0; row < rows_; ++row) rows.copy_row(row, values_.data() + row * columns_);
  }

  /// Starts sparse rows. Call `add` for each entry of a row, in ascending order of column, and then `end_row`.
  static NewRows sparse(Index columns) {
    NewRows none(0, columns);
    none.starts_ = {0};
    return none;
  }

  /// A cell of dense rows.
  [[nodiscard]] double& operator()(Index row, Index column) { return values_[row * columns_ + column]; }

  void add(Index column, double value) {
    entry_columns_.push_back(static_cast<std::int32_t>(column));
    values_.push_back(value);
  }

  void end_row() {
    starts_.push_back(std::ssize(values_));
    ++rows_;
  }

  [[nodiscard]] Matrix view() const {
    if (starts_.empty()) return {values_.data(), rows_, columns_};
    return {
        nullptr, rows_, columns_, {starts_.data(), starts_.data() + 1, entry_columns_.data(), values_.data(), {}, {}}};
  }

 private:
  Index rows_;
  Index columns_;
  std::vector<double> values_;
  Indices starts_;
  std::vector<std::int32_t> entry_columns_;
};

/// What a step learned. It keeps no pointer into its training set or its Step. One thread uses it at a time.
class Transform {
 public:
  virtual ~Transform() = default;

  /// The columns that take the place of those that the step was given.
  [[nodiscard]] virtual std::vector<NewColumn> columns() const = 0;

  /// What a row becomes must not depend on the other rows. There may be no row.
  [[nodiscard]] virtual NewRows apply(const Matrix& rows, const Context& context) = 0;

  /// Called in place of `apply` for the rows that the step was fitted to. A step that reads the target should override
  /// it and cross-fit those rows, through Context::split, so that no row's new value depends on its own target. If the
  /// rows have times, the earliest ones are in no test set: give those a value that uses no target at all, such as NaN.
  [[nodiscard]] virtual NewRows apply_to_training(const TrainingSet& training, const Context& context) {
    return apply(training.features, context);
  }

  /// For a step on the target: turns predictions of the new target into predictions of the old one.
  virtual void invert(std::span<double> /*predictions*/, const Context& /*context*/) {
    throw Failure("this step is on the target, but cannot invert predictions");
  }

  /// Writes all that the functions above need for new rows, for Step::load.
  virtual void save(ByteWriter& /*state*/) const { throw Failure("this step cannot be saved"); }
};

/// A way to replace some columns by new ones, with one setting. Threads share it. For one that changes each column on
/// its own, see ColumnStep.
///
/// Its capabilities name the tasks that it suits, the columns that it works on (such as can::on_numbers), and the
/// preprocessing that it does not want (can::gaps, for example, leaves missing values as NaN). Like a model, it may
/// have the member function
///
///     bool takes_sparse() const noexcept;
class Step {
 public:
  static constexpr const char* kind = "step";
  /// The version of the format that Transform::save writes. When that format changes, declare a higher `state_version`
  /// in your class, and keep `load` able to read the older ones.
  static constexpr Index state_version = 1;

  virtual ~Step() = default;

  /// Throws InvalidInput, with the remedy, for data that it cannot work on.
  [[nodiscard]] virtual std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const = 0;

  /// Override this and Transform::save to let users keep a model that has this step.
  [[nodiscard]] virtual std::unique_ptr<Transform> load(const SavedState& /*state*/, const Context& /*context*/) const {
    throw Failure("this step cannot be loaded");
  }
};

}  // namespace foldwise
