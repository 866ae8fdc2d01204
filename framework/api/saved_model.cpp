#include <foldwise/host/input_table.hpp>

#include "api/spelling.hpp"
#include "defaults.hpp"
#include "read/memory/rows.hpp"
#include "saved/matrix_input.hpp"
#include "saved/table_input.hpp"
#include "system/files.hpp"
#include "system/memory.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

void require_probabilities(const Predictor& predictor) {
  const ModelFile& file = predictor.file();
  if (file.outputs.probabilities) return;
  if (file.schema.classes.empty())
    throw InvalidInput(compose("[probabilities] needs a model of classes, and this one predicts numbers."));
  // A model with a tuned threshold is not asked for probabilities, even by a metric.
  const std::string remedy =
      !predictor.model().has(can::probabilities)
          ? fmt::format("It never does, so fit another model, such as {}.", defaults::models(true).front())
      : std::isnan(file.threshold) ? compose("Fit it again with [metric log], which asks for them.")
                                   : compose("Fit it again with [loss log], which asks for them.");
  throw InvalidInput(fmt::format("this {} model gives no probabilities.\n{}", file.model.first, remedy));
}

}  // namespace

SavedModel SavedModel::load(const Registry& registry, const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  try {
    return with_spelled_errors([&] {
      const auto predictor = std::make_shared<const Predictor>(registry.catalog(), parse_model(bytes));
      if (predictor->has_guest())
        throw InvalidInput("it holds a guest, which no model file may, since loading one must never run code.");
      predictor->load();
      return SavedModel(predictor);
    });
  } catch (const std::runtime_error& error) {
    throw InvalidInput(file.string() + ": " + error.what());
  }
}

SavedModel SavedModel::from_bytes(const Registry& registry, std::string_view bytes) {
  return with_spelled_errors([&] {
    const auto predictor = std::make_shared<const Predictor>(registry.catalog(), parse_model(bytes));
    predictor->load();
    return SavedModel(predictor);
  });
}

void SavedModel::save(const std::filesystem::path& file) const {
  if (has_guest())
    throw InvalidInput(
        "this model holds a guest, which no model file may, since loading one must never run code. Keep its bytes.");
  write_atomically(file, bytes());
}

bool SavedModel::has_guest() const {
  return with_spelled_errors([&] { return predictor_->has_guest(); });
}

std::string SavedModel::bytes() const { return model_bytes(predictor_->file()); }

std::vector<std::string> SavedModel::features() const {
  std::vector<std::string> names;
  for (const Feature& feature : predictor_->file().schema.features) names.push_back(feature.name);
  return names;
}

std::vector<std::string> SavedModel::sides() const { return further_sides(predictor_->file().schema); }

const std::vector<std::string>& SavedModel::classes() const { return predictor_->file().schema.classes; }

PredictResult SavedModel::predict(const Matrix& features, const MatrixOptions& options) const {
  return with_spelled_errors([&] {
    Remarks remarks;
    const MatchedRows rows =
        match_rows(predictor_->file().schema, predictor_->matrix_matcher(), features, options, remarks);
    spell(remarks.warnings);
    return PredictResult{predictor_->predict(rows.features, rows.sides), std::move(remarks.warnings)};
  });
}

std::vector<std::string> SavedModel::predict(const std::filesystem::path& file, const PredictOptions& options,
                                             const std::function<void(std::string_view)>& write) const {
  std::vector<std::string> warnings = on_threads(options.read.jobs, [&] {
    if (options.probabilities) require_probabilities(*predictor_);
    require_memory(100e6, "predicting", compose("Lower [jobs]."), thread_reservation * thread_count());
    return predict_csv(*predictor_, *open_table(file, options.read, Reading::pieces, predictor_->file().form), options,
                       write);
  });
  spell(warnings);
  return warnings;
}

PredictResult predict(const SavedModel& model, const InputTable& table, const ReadOptions& options) {
  const Predictor& predictor = model.predictor();
  // A guest tells rows by their numbers, which would start again in each piece.
  const Reading reading = model.has_guest() ? Reading::whole : Reading::pieces;
  PredictResult result = on_threads(options.jobs, [&] {
    PredictResult all;
    all.warnings =
        predict_table(predictor, *open_rows(table.rows(), options, reading, predictor.file().form), options, all);
    return all;
  });
  spell(result.warnings);
  return result;
}

}  // namespace foldwise
