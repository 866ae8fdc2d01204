#include "registry/step_handle.hpp"

#include <algorithm>
#include <cmath>

#include "registry/state_table.hpp"
#include "registry/training_arguments.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

NewColumn checked_column(const Component& step, const fw_new_column* given) {
  if (given == nullptr || !FW_HAS(given, fw_new_column, level_names) || given->name == nullptr)
    throw Breach(step, "gave a column without a size or a name");
  NewColumn column{
      .name = given->name, .source = bridge::or_empty(given->source), .indicator = given->kind == FW_COLUMN_INDICATOR};
  if (given->kind == FW_COLUMN_CATEGORY) {
    for (const char* level : bridge::span_of(given->level_names, std::max<Index>(given->level_count, 0)))
      column.levels.push_back(bridge::or_empty(level));
    if (column.levels.empty()) throw Breach(step, "gave a category without levels");
  } else if (given->kind != FW_COLUMN_NUMERIC && !column.indicator) {
    throw Breach(step, "gave a column of an unknown kind");
  } else if ((given->flags & FW_NEW_COLUMN_SCALED) != 0) {
    std::tie(column.scaled, column.offset, column.scale) = std::tuple(true, given->offset, given->scale);
    if (!std::isfinite(column.offset + column.scale) || column.scale <= 0)
      throw Breach(step, "gave a column whose offset is not finite, or whose scale is not above 0");
  }
  return column;
}

bool can_hold(const NewColumn& column, double cell) {
  if (std::isnan(cell)) return true;
  if (column.indicator) return cell == 0 || cell == 1;
  if (column.levels.empty()) return std::isfinite(cell);
  return cell >= 0 && cell < static_cast<double>(column.levels.size()) && cell == std::floor(cell);
}

class TransformHandle final : public Transform {
 public:
  TransformHandle(const Component& step, fw_transform* transform, const Context& context)
      : step_(step), table_(*step.query<fw_step>(FW_STEP)), transform_(transform, [this](fw_transform* made) {
          if (made != nullptr) step_.enter([&] { table_.release(made); });
        }) {
    bridge::Callback keep(context.c(),
                          [&](const fw_new_column* one) { columns_.push_back(checked_column(step, one)); });
    const auto sink = keep.as<fw_column_sink>();
    guarded_call(step_, context, [&] { return table_.columns(transform, context.c(), &sink); });
    all_numbers_ =
        std::ranges::none_of(columns_, [](const NewColumn& one) { return one.indicator || !one.levels.empty(); });
    if (step.has(can::on_target) && (columns_.size() != 1 || !columns_.front().levels.empty()))
      throw Breach(step, "works on the target, but did not give exactly one numeric column");
  }
  TransformHandle(const TransformHandle&) = delete;
  TransformHandle& operator=(const TransformHandle&) = delete;

  [[nodiscard]] std::vector<NewColumn> columns() const override { return columns_; }

  NewRows apply(const Matrix& rows, const Context& context) override {
    const fw_matrix c_rows = bridge::to_c(rows);
    return receive(rows.rows, context, [&](const fw_matrix_sink* sink) {
      return table_.apply(transform_.get(), context.c(), &c_rows, sink);
    });
  }

  NewRows apply_to_training(const TrainingSet& training, const Context& context) override {
    const auto* table = step_.query<fw_step_training>(FW_STEP_TRAINING);
    if (table == nullptr) return apply(training.features, context);
    const TrainingArguments arguments(training);
    return receive(training.features.rows, context, [&](const fw_matrix_sink* sink) {
      return table->apply_to_training(transform_.get(), context.c(), &arguments.set, sink);
    });
  }

  void invert(std::span<double> predictions, const Context& context) override {
    const auto* table = step_.query<fw_step_inverse>(FW_STEP_INVERSE);
    guarded_call(step_, context, [&] {
      return table->invert(transform_.get(), context.c(), predictions.data(), std::ssize(predictions));
    });
  }

  void save(ByteWriter& state) const override {
    save_through(state_table<fw_step_state>(step_, FW_STEP_STATE), step_, transform_.get(), state);
  }

 private:
  /// Runs `call` with a sink, and returns a checked copy of the `count` rows that the step puts into it.
  template <class Function>
  NewRows receive(Index count, const Context& context, const Function& call) const {
    std::optional<NewRows> received;
    bridge::Callback keep(context.c(), [&](const fw_matrix* rows) {
      const Matrix given = bridge::from_c(*rows);
      if (given.rows != count || given.columns != std::ssize(columns_)) {
        throw Failure(fmt::format("it gave {} of {}, and not {} of {}", counted(given.rows, "row"),
                                  counted(given.columns, "column"), count, columns_.size()));
      }
      received = given.is_sparse() ? sparse_copy(given) : dense_copy(given);
    });
    const auto sink = keep.template as<fw_matrix_sink>();
    guarded_call(step_, context, [&] { return call(&sink); });
    if (!received) throw Breach(step_, "gave no rows");
    return std::move(*received);
  }

  [[noreturn]] void refuse_cell(Index column, double cell) const {
    throw Failure(
        fmt::format("it gave {}, which its column {} cannot hold", exact_text(cell), in_quotes(columns_[column].name)));
  }

  /// This runs for every cell, so the common case of only numeric columns avoids looking the column up.
  void require_cell(Index column, double cell) const {
    if (all_numbers_ ? std::isinf(cell) : !can_hold(columns_[column], cell)) refuse_cell(column, cell);
  }

  [[nodiscard]] NewRows dense_copy(const Matrix& given) const {
    if (given.values == nullptr && given.rows * given.columns > 0) throw Failure("it gave rows without cells");
    for (Index row = 0; row < given.rows; ++row) {
      for (Index column = 0; column < given.columns; ++column) require_cell(column, given(row, column));
    }
    return NewRows(given);
  }

  [[nodiscard]] NewRows sparse_copy(const Matrix& given) const {
    if (given.sparse.offsets != nullptr || given.sparse.factors != nullptr)
      throw Failure("it gave sparse rows with offsets or factors");
    NewRows copy = NewRows::sparse(given.columns);
    for (Index row = 0; row < given.rows; ++row) {
      const Matrix::Entries entries = given.entries(row);
      for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
        const Index column = entries.columns[entry];
        if (column >= given.columns || column <= (entry == 0 ? -1 : entries.columns[entry - 1]))
          throw Failure("it gave a sparse row whose columns do not rise, or do not exist");
        require_cell(column, entries.values[entry]);
        copy.add(column, entries.values[entry]);
      }
      copy.end_row();
    }
    return copy;
  }

  const Component& step_;
  const fw_step& table_;
  std::shared_ptr<fw_transform> transform_;
  std::vector<NewColumn> columns_;
  bool all_numbers_ = false;
};

}  // namespace

std::unique_ptr<Transform> StepHandle::fit(const TrainingSet& training, const Context& context) const {
  const TrainingArguments arguments(training);
  const Component& step = instance_.component();
  const auto* table = step.query<fw_step>(FW_STEP);
  fw_transform* transform = nullptr;
  guarded_call(step, context, [&] { return table->fit(instance_.c(), context.c(), &arguments.set, &transform); });
  return std::make_unique<TransformHandle>(step, transform, context);
}

std::unique_ptr<Transform> StepHandle::load(const SavedState& state, const Context& context) const {
  const Component& step = instance_.component();
  const auto& table = state_table<fw_step_state>(step, FW_STEP_STATE);
  return std::make_unique<TransformHandle>(step, load_through<fw_transform>(table, instance_, state, context), context);
}

}  // namespace foldwise
