#include "validator/step_trials.hpp"

#include <algorithm>

namespace foldwise {

std::unique_ptr<Transform> fit_step(const Instance& step, const Specimen& training, const Context& context) {
  return StepHandle(step).fit(training.training({}), context);
}

std::vector<double> cells_of(const NewRows& rows) {
  const Matrix matrix = rows.view();
  std::vector<double> cells(matrix.rows * matrix.columns);
  for (Index row = 0; row < matrix.rows; ++row) matrix.copy_row(row, cells.data() + row * matrix.columns);
  return cells;
}

std::vector<double> answers_of(const Instance& step, Transform& transform, const Matrix& rows, const Context& context) {
  std::vector<double> cells = cells_of(transform.apply(rows, context));
  if (!step.component().has(can::on_target)) return cells;
  std::vector<double> inverted = cells;
  transform.invert(inverted, context);
  cells.insert(cells.end(), inverted.begin(), inverted.end());
  return cells;
}

std::string state_of(const Transform& transform) {
  ByteWriter writer;
  transform.save(writer);
  return ByteReader(writer.bytes()).read_text();
}

std::unique_ptr<Transform> load_step(const Instance& step, std::string_view state, const Specimen& shape,
                                     const Context& context) {
  const Index version = step.component().query<fw_step_state>(FW_STEP_STATE)->version;
  return StepHandle(step).load({state, version, shape.columns, shape.class_count}, context);
}

void expect_same_after_loading(const Instance& step, Transform& transform, const Specimen& test,
                               const Context& context) {
  const std::unique_ptr<Transform> loaded = load_step(step, state_of(transform), test, context);
  expect(loaded->columns() == transform.columns(), "the loaded step has other columns than the one that was saved");
  expect(disagreement(answers_of(step, transform, test.matrix(), context),
                      answers_of(step, *loaded, test.matrix(), context)) == 0,
         "the loaded step gives other numbers than the one that was saved");
}

void expect_close(const Subject& subject, std::span<const double> a, std::span<const double> b,
                  const std::string& fault) {
  expect(disagreement(a, b) <= std::max(subject.component.description().tolerance, 1e-6), fault);
}

}  // namespace foldwise
