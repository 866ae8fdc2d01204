// Runs a study for a C caller: with its monitor, and with the files that the command would write.
#include <fmt/core.h>

#include "api/c/studies.hpp"
#include "system/blas.hpp"
#include "system/out_folder.hpp"

namespace foldwise {
namespace {

void require_suited_data(const NamedStudy& study, const fw_dataset* dataset, const nlohmann::json& column_options) {
  if (study.rows != NamedStudy::Rows::optional && (dataset != nullptr) != (study.rows == NamedStudy::Rows::needed))
    throw InvalidInput(fmt::format("{} {} data set.", study.name, dataset != nullptr ? "takes no" : "needs a"));
  for (const auto& option : column_options.items()) {
    if (dataset != nullptr && dataset->column_options.value(option.key(), nlohmann::json()) == option.value()) continue;
    throw InvalidInput(fmt::format("the data set was not made with this {}. Make another.", option.key()));
  }
}

void attach(fw_monitor& monitor, RunOptions& run) {
  run.cancel = &monitor.cancelled;
  run.progress = [&monitor](const Progress& progress) {
    {
      const std::lock_guard lock(monitor.mutex);
      monitor.progress = progress;
    }
    const fw_observer& observer = monitor.observer;
    if (observer.progress != nullptr && observer.progress(observer.self, progress.tasks_done, progress.share_done) != 0)
      monitor.cancelled = true;
    if (monitor.cancelled) throw Cancelled();
  };
}

/// Runs `study`, and writes what the options `out` and `save` ask for. The journal's path is set in `options` before
/// `study` runs.
fw_result keeping_files(OptionValues& options, const std::vector<std::string>& inputs,
                        const std::function<fw_result()>& study) {
  const bool is_real = !options.study.dry_run;
  if (!options.save.empty()) require_place_for_model(options.save, options.out, inputs);
  std::optional<OutFolder> folder;
  if (is_real && !options.out.empty()) {
    options.study.run.journal = folder.emplace(options.out, inputs).journal();
  }
  options.study.details |= folder || !options.save.empty();
  fw_result result = study();
  const bool has_file = result.model && !result.model->has_guest();
  if (folder && result.report && succeeded(*result.report)) {
    folder->write({has_file ? result.model->bytes() : "", to_html(*result.report), to_json(*result.report),
                   result.csv ? result.csv() : ""});
  }
  if (folder && result.model && !has_file)
    result.notes.emplace_back("No model.fwm is written, since a model file cannot hold an estimator of your own.");
  if (folder && !folder->leftovers().empty()) result.warnings.push_back(folder->leftovers());
  if (is_real && !options.save.empty()) {
    has_file
        ? result.model->save(options.save)
        : result.warnings.push_back(options.save + " is not written, since there is no model that a file can hold.");
  }
  return result;
}

}  // namespace
}  // namespace foldwise

fw_status fw_study(const fw_registry* registry, const char* study, const fw_dataset* dataset, const char* options,
                   fw_monitor* monitor, fw_result** result) {
  using namespace foldwise;
  return make_handle(result, [&] {
    const NamedStudy& named = study_named(study);
    HandleOptions given = handle_options_from_json(options, named.takers, named.operand);
    require_suited_data(named, dataset, given.of_columns);
    if (monitor != nullptr) attach(*monitor, given.values.study.run);
    const StudyCall call{required(registry, "the registry").registry, dataset != nullptr ? &dataset->data : nullptr,
                         given.values};
    const OneBlasThread for_now;
    return keeping_files(given.values, dataset != nullptr ? dataset->files : std::vector<std::string>(),
                         [&] { return named.run(call); });
  });
}

fw_status fw_rank(const char* const* names, const char* const* results, int64_t count, const char* options,
                  fw_result** result) {
  using namespace foldwise;
  return make_handle(result, [&] {
    OptionValues values = handle_options_from_json(options, taker::rank).values;
    const std::vector<std::string> files = strings_of(&required(names, "the list of names"), count);
    std::vector<Standing> standings;
    for (const std::string& json : strings_of(&required(results, "the list of results"), count))
      standings.push_back(standing_from_json(files[standings.size()], json));
    return keeping_files(values, files, [&] { return fw_result::reporting(rank(standings, values.study.level)); });
  });
}

fw_status fw_monitor_new(const fw_observer* observer, fw_monitor** monitor) {
  const bool observes = observer != nullptr && FW_HAS(observer, fw_observer, progress);
  return foldwise::make_handle(monitor, [&] { return fw_monitor{observes ? *observer : fw_observer{}}; });
}

void fw_monitor_read(const fw_monitor* monitor, fw_progress* progress) {
  if (monitor == nullptr || progress == nullptr || !FW_HAS(progress, fw_progress, seconds_left)) return;
  const std::lock_guard lock(monitor->mutex);
  const foldwise::Progress& now = monitor->progress;
  *progress = {progress->size, now.tasks_done, now.tasks_known, now.share_done, now.seconds_left};
}

void fw_monitor_cancel(fw_monitor* monitor) {
  if (monitor != nullptr) monitor->cancelled = true;
}

void fw_monitor_free(fw_monitor* monitor) { delete monitor; }
