#include <foldwise/host/input_table.hpp>
#include <fstream>

#include "api/spelling.hpp"
#include "read/file_type.hpp"
#include "read/memory/rows.hpp"
#include "saved/about.hpp"
#include "saved/input_watch.hpp"
#include "saved/matrix_input.hpp"
#include "saved/table_input.hpp"
#include "system/files.hpp"
#include "system/memory.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

/// Returns what `use` makes of the model in `file`. An error in the model is reported with the name of the file.
template <class Use>
auto with_model_in(const std::filesystem::path& file, const Use& use) {
  const std::string bytes = read_file(file);
  try {
    return with_spelled_errors([&] { return use(parse_model(bytes)); });
  } catch (const std::runtime_error& error) {
    throw InvalidInput(file.string() + ": " + error.what());
  }
}

}  // namespace

SavedModel SavedModel::load(const Registry& registry, const std::filesystem::path& file) {
  return with_model_in(file, [&](ModelFile model) {
    const auto predictor = std::make_shared<const Predictor>(registry.catalog(), std::move(model));
    if (predictor->has_guest())
      throw InvalidInput("it holds a guest, which no model file may, since loading one must never run code.");
    predictor->load();
    return SavedModel(predictor);
  });
}

SavedModel SavedModel::from_bytes(const Registry& registry, std::string_view bytes) {
  return with_spelled_errors([&] {
    const auto predictor = std::make_shared<const Predictor>(registry.catalog(), parse_model(bytes));
    predictor->load();
    return SavedModel(predictor);
  });
}

bool SavedModel::is_model_file(const std::filesystem::path& file) {
  // Reading from a pipe would use up its first bytes.
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return false;
  std::string start(model_signature.size(), '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start == model_signature;
}

SavedModel::About SavedModel::inspect(const Registry& registry, const std::filesystem::path& file) {
  return with_model_in(file, [&](const ModelFile& model) { return about_model(*registry.catalog(), model); });
}

SavedModel::About SavedModel::inspect() const { return about_model(predictor_->catalog(), predictor_->file()); }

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
    const Answers answers(*predictor_, options.interval, options.threshold);
    Remarks remarks;
    const MatchedRows rows =
        match_rows(predictor_->file().schema, predictor_->matrix_matcher(), features, options, remarks);
    InputWatch watch(predictor_->file(), predictor_->expectations());
    watch.add(rows.features);
    watch.report(remarks.warnings);
    spell(remarks.warnings);
    PredictResult result = answers.to(rows.features, rows.sides);
    result.warnings = std::move(remarks.warnings);
    return result;
  });
}

std::vector<std::string> SavedModel::predict(const std::filesystem::path& file, const PredictOptions& options,
                                             const std::function<void(std::string_view)>& write) const {
  std::vector<std::string> warnings = on_threads(options.read.jobs, [&] {
    if (options.probabilities) require_probabilities(*predictor_, compose("[probabilities]"));
    require_memory(100e6, "predicting", compose("Lower [jobs]."), thread_reservation * thread_count());
    return predict_csv(*predictor_, *open_table(file, options.read, Reading::pieces, predictor_->file().form), options,
                       write);
  });
  spell(warnings);
  return warnings;
}

PredictResult predict(const SavedModel& model, const InputTable& table, const ReadOptions& options) {
  return predict(model, table, PredictOptions{.read = options});
}

PredictResult predict(const SavedModel& model, const InputTable& table, const PredictOptions& options) {
  const Predictor& predictor = model.predictor();
  // A guest looks rows up by their numbers, which would restart at 0 in each piece of the table.
  const Reading reading = model.has_guest() ? Reading::whole : Reading::pieces;
  PredictResult result = on_threads(options.read.jobs, [&] {
    if (!options.keep.empty())
      throw InvalidInput(compose("[keep] is only for predictions that are written as CSV. Leave it out."));
    if (options.probabilities) require_probabilities(predictor, compose("[probabilities]"));
    return predict_table(predictor, *open_rows(table.rows(), options.read, reading, predictor.file().form), options);
  });
  spell(result.warnings);
  return result;
}

}  // namespace foldwise
