#include "svm.hpp"

#include <array>
#include <cmath>
#include <map>

#include "../numerics/effort.hpp"
#include "../numerics/work.hpp"
#include "calibration.hpp"
#include "facts.hpp"
#include "fitted_svm.hpp"

namespace foldwise::svm {
namespace {

constexpr double usual_epsilon = 0.1;

std::vector<Parameter> svm_parameters() {
  std::vector<Parameter> all = KernelChoice::parameters(
      "Scale of the kernel; by default it tries 1/16, 1/4, 1 and 4, divided by the columns' summed variance");
  all.insert(all.begin() + 1, {.name = "C",
                               .summary = "Cost of an error; the defaults are divided by the mean weight and, for "
                                          "numbers, multiplied by the target's standard deviation",
                               .range = above(0),
                               .default_search = "1,4,16",
                               .simpler = Simpler::lower,
                               .open_ended = true});
  all.push_back(
      {.name = "epsilon",
       .summary = "For numbers, the error that costs nothing; by default 0.1 standard deviations of the target",
       .range = at_least(0),
       .simpler = Simpler::higher});
  all.push_back(
      {.name = "tolerance",
       .summary =
           "Violation of optimality at which the solver stops; for numbers, in standard deviations of the target",
       .range = {1e-9, 1},
       .default_value = "0.001"});
  all.push_back({.name = "cache",
                 .summary = "Megabytes of kernel values that a fit, or a search on one split, may keep",
                 .range = above(0),
                 .default_value = "512"});
  all.push_back({.name = "calibration",
                 .summary = "Calibrate probabilities on at least this many held-out rows of each class; 150 for a "
                            "plain svm, otherwise all the folds",
                 .type = ParameterType::integer,
                 .range = at_least(1)});
  return all;
}

/// The unit of the tolerance and of the defaults of C and epsilon. For numbers it is the target's standard deviation,
/// and for classes it is 1.
double target_unit(Index class_count, double deviation) {
  return class_count == 0 && std::isnormal(deviation) ? deviation : 1;
}

using Values = std::vector<double>;

Values times(double unit, Values values) {
  for (double& value : values) value *= unit;
  return values;
}

/// The settings must agree in `calibration_rows`.
std::pair<Machines, Calibration> train_and_calibrate(std::span<const Options> settings, const TrainingSet& training,
                                                     const Context& context) {
  const Rows& rows = training.rows;
  if (!training.outputs.probabilities || rows.class_count() == 0)
    return {train(settings, training.features, rows, {}, context), Calibration{}};
  Machines machines =
      train(settings, training.features, rows, calibration_folds(rows, settings[0].calibration_rows, context), context);
  // If only a reported metric needs probabilities, then asking for it must not change the labels and the scores.
  Calibration calibration{
      .sigmoids = calibrate(machines, training, context),
      .decides = !training.loss || training.loss->has(can::probabilities) || training.loss->has_rule()};
  return {std::move(machines), std::move(calibration)};
}

/// The predictions of settings of one family. If any of them fails, none are returned: the host then fits them one by
/// one, which shows which one failed.
std::vector<PredictionStore> predict_all(std::span<const Options> settings, const TrainingSet& training,
                                         const Matrix& test, const Context& context) {
  try {
    const auto [machines, calibration] = train_and_calibrate(settings, training, context);
    const RowMajorMatrix decisions = machines.functions.evaluate(test, context);
    std::vector<PredictionStore> cells;
    for (Index setting = 0; setting < std::ssize(settings); ++setting) {
      cells.push_back(PredictionStore::with_room(test.rows, training.rows.class_count(), training.outputs));
      write_predictions(decisions, setting, calibration, cells.back().buffers());
    }
    return cells;
  } catch (const Failure&) {
    return {};
  }
}

}  // namespace

Description Svm::describe() {
  return {.name = "svm",
          .summary = "Support vector machine, for classes or numbers",
          .details =
              "Minimizes |w|^2 / 2 + C times the summed hinge loss or, for numbers, epsilon-insensitive loss, with "
              "kernels and units as in LIBSVM (Chang and Lin 2011). Many classes are handled one against one. "
              "Probabilities cost a cross-validation for Platt's sigmoid. The labels follow them only if the loss "
              "needs them. The linear kernel takes sparse rows as they are.",
          .revision = 2,
          .capabilities =
              can::regression | can::classification | can::weights | can::scores | can::probabilities | can::calibrates,
          .parameters = svm_parameters(),
          .most_rows = 20'000,
          .tuning_rows = 2'000,
          .tolerance = 0.05};
}

std::vector<double> Svm::search(std::string_view parameter, const DataSummary& data) {
  using numerics::by_effort;
  const double unit = target_unit(data.class_count, data.target_deviation);
  const double gamma = natural_gamma(data.summed_variance);
  const double cost = unit / data.mean_weight;
  if (parameter == "C") return times(cost, by_effort<Values>(data, {1, 4}, {1, 4, 16}, {0.25, 1, 4, 16, 64}));
  if (parameter == "gamma")
    return times(gamma / 16, by_effort<Values>(data, {1, 4, 16}, {1, 4, 16, 64}, {0.25, 1, 2, 4, 8, 16, 32, 64}));
  if (parameter == "calibration" && data.class_count > 0 && data.typed_count == 0) return {150};
  if (parameter == "epsilon" && data.class_count == 0) return {usual_epsilon * unit};
  return {};
}

Svm::Svm(const Setting& setting)
    : kernel_(setting), tolerance_(setting.real("tolerance")), cache_bytes_(setting.real("cache") * 0x1p20) {
  if (setting.has("C")) cost_ = setting.real("C");
  if (setting.has("epsilon")) epsilon_ = setting.real("epsilon");
  if (setting.has("calibration")) calibration_rows_ = setting.integer("calibration");
}

std::unique_ptr<Fitted> Svm::fit(const TrainingSet& training, const Context& context) const {
  const std::array settings{options_for(training)};
  auto [machines, calibration] = train_and_calibrate(settings, training, context);
  auto fitted = std::make_unique<FittedSvm>();
  fitted->calibration = std::move(calibration);
  if (training.outputs.facts) {
    fitted->known_facts = facts_of(machines, settings[0].kernel, training);
    fitted->hyperplane = hyperplane_of(machines.functions, training.columns);
  }
  fitted->machines = std::move(machines.functions);
  return fitted;
}

std::unique_ptr<Fitted> Svm::load(const SavedState& state, const Context& /*context*/) const {
  return std::make_unique<FittedSvm>(FittedSvm::read(state));
}

void Svm::path(std::span<const Svm* const> models, const TrainingSet& training, const Matrix& test, const CellSink& put,
               const Context& context) {
  for (const Indices& positions : groups_of(models)) {
    std::vector<Options> settings;
    for (const Index position : positions) settings.push_back(models[position]->options_for(training));
    const std::vector<PredictionStore> cells = predict_all(settings, training, test, context);
    for (Index cell = 0; cell < std::ssize(cells); ++cell) put(positions[cell], 0, cells[cell].view());
  }
}

std::vector<Indices> Svm::groups_of(std::span<const Svm* const> models) {
  std::map<std::pair<Family, Index>, Indices> positions;
  for (Index position = 0; position < std::ssize(models); ++position) {
    positions[{models[position]->kernel_.family(), models[position]->calibration_rows_}].push_back(position);
  }
  std::vector<Indices> groups;
  for (auto& entry : positions) groups.push_back(std::move(entry.second));
  return groups;
}

Options Svm::options_for(const TrainingSet& training) const {
  const Index class_count = training.rows.class_count();
  const double unit = class_count > 0 ? 1 : target_unit(0, numerics::deviation(training.rows.targets));
  return {.kernel = kernel_.for_data(training.features),
          .cost = cost_.value_or(unit),
          .epsilon = class_count > 0 ? 0 : epsilon_.value_or(usual_epsilon * unit),
          .tolerance = tolerance_ * unit,
          .cache_bytes = cache_bytes_,
          .calibration_rows = calibration_rows_};
}

/// The settings share the distances between rows. A calibration fold has 80% of the rows, and so 64% of the pairs.
double Svm::seconds(std::span<const Svm* const> models, const fw_fit_size& size) noexcept {
  if (models.empty()) return 0;
  const numerics::Work work(size);
  double fits = 1;
  if (work.classes > 0 && (size.outputs & FW_OUTPUT_PROBABILITIES) != 0) {
    // Guess that the rarest class is half the mean size.
    const double rare_rows_in_a_fold = work.rows / (5 * 2 * work.classes);
    fits += 0.64 * std::min(std::ceil(static_cast<double>(models[0]->calibration_rows_) / rare_rows_in_a_fold), 5.0);
  }
  const double solved_rows = static_cast<double>(models.size()) * work.rows;
  const double machines_of_a_row = std::max(work.classes - 1, 1.0);
  if (work.is_sparse()) return fits * solved_rows * machines_of_a_row * 5e-8 * work.entries;
  const double distances = work.rows * work.columns * (2e-11 * fits * work.rows + 7e-11 * work.test_rows);
  return distances + fits * solved_rows * (4.8e-10 * work.rows + 6.5e-7 * machines_of_a_row);
}

}  // namespace foldwise::svm
