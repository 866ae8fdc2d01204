#include "registry/model_handle.hpp"

#include <fmt/core.h>
#include <foldwise/abi/shortcuts.h>
#include <foldwise/abi/standard_errors.h>

#include <algorithm>
#include <cmath>

#include "registry/call.hpp"
#include "registry/guarded_call.hpp"
#include "registry/state_table.hpp"
#include "registry/training_arguments.hpp"

namespace foldwise {
namespace {

using bridge::to_c;

class FittedHandle final : public Fitted {
 public:
  FittedHandle(const Component& model, fw_fitted* fitted)
      : model_(model), table_(*model.query<fw_model>(FW_MODEL)), fitted_(fitted) {}
  FittedHandle(const FittedHandle&) = delete;
  FittedHandle& operator=(const FittedHandle&) = delete;

  ~FittedHandle() override {
    if (fitted_ != nullptr) model_.enter([&] { table_.release(fitted_); });
  }

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override {
    const fw_matrix c_features = to_c(features);
    const fw_predictions c_predictions = to_c(predictions);
    guarded_call(model_, context, [&] { return table_.predict(fitted_, context.c(), &c_features, &c_predictions); });
  }

  void predict_quantile(const Matrix& features, double probability, std::span<double> values,
                        const Context& context) override {
    const auto* table = model_.query<fw_model_quantiles>(FW_MODEL_QUANTILES);
    if (table == nullptr) return Fitted::predict_quantile(features, probability, values, context);
    const fw_matrix c_features = to_c(features);
    guarded_call(model_, context, [&] {
      return table->predict_quantile(fitted_, context.c(), &c_features, probability, values.data());
    });
  }

  [[nodiscard]] NamedNumbers facts() const override {
    const auto* table = model_.query<fw_model_facts>(FW_MODEL_FACTS);
    return numbers(table != nullptr ? table->facts : nullptr);
  }

  [[nodiscard]] NamedNumbers coefficients() const override {
    const auto* table = model_.query<fw_model_facts>(FW_MODEL_FACTS);
    return numbers(table != nullptr && FW_HAS(table, fw_model_facts, coefficients) ? table->coefficients : nullptr);
  }

  [[nodiscard]] StandardErrors standard_errors() const {
    const auto* table = model_.query<fw_model_standard_errors>(FW_MODEL_STANDARD_ERRORS);
    if (table == nullptr || table->standard_errors == nullptr) return {};
    const Call call({});
    const fw_context* context = call.context().c();
    StandardErrors found;
    bridge::Callback value(context, [&](const char* name, double error) { found.values.emplace_back(name, error); });
    bridge::Callback remark(context, [&](const char* text) { found.remarks.emplace_back(text); });
    const auto values = value.as<fw_number_sink>();
    const auto remarks = remark.as<fw_text_sink>();
    guarded_call(model_, call, [&] { return table->standard_errors(fitted_, context, &values, &remarks); });
    require_fitting(found.values);
    return found;
  }

  void save(ByteWriter& state) const override {
    save_through(state_table<fw_model_state>(model_, FW_MODEL_STATE), model_, fitted_, state);
  }

 private:
  void require_fitting(const NamedNumbers& errors) const {
    const NamedNumbers estimates = coefficients();
    auto next = estimates.begin();
    for (const auto& error : errors) {
      next = std::find_if(next, estimates.end(), [&](const auto& one) { return one.first == error.first; });
      if (next == estimates.end()) {
        throw Failure(fmt::format(R"({} gave a standard error for "{}", which is no coefficient or is out of order)",
                                  model_.name(), error.first));
      }
      if (!std::isfinite(error.second) || error.second < 0)
        throw Failure(fmt::format(R"({} gave "{}" the standard error {})", model_.name(), error.first, error.second));
      ++next;
    }
  }

  [[nodiscard]] NamedNumbers numbers(decltype(fw_model_facts::facts) report) const {
    if (report == nullptr) return {};
    const Call call({});
    const fw_context* context = call.context().c();
    NamedNumbers found;
    bridge::Callback keep(context, [&](const char* name, double value) { found.emplace_back(name, value); });
    const auto sink = keep.as<fw_number_sink>();
    guarded_call(model_, call, [&] { return report(fitted_, context, &sink); });
    return found;
  }

  const Component& model_;
  const fw_model& table_;
  fw_fitted* fitted_;
};

std::vector<const fw_instance*> instances_of(std::span<const ModelHandle> models) {
  std::vector<const fw_instance*> instances;
  for (const ModelHandle& model : models) instances.push_back(model.instance().c());
  return instances;
}

/// Calls `shortcut` with the models' instances and a sink that leads to `cells`.
template <class Shortcut>
void call_shortcut(std::span<const ModelHandle> models, const CellSink& cells, const Context& context,
                   const Shortcut& shortcut) {
  const std::vector<const fw_instance*> instances = instances_of(models);
  bridge::Callback keep(context.c(), [&](Index setting, Index split, const fw_predictions* predictions) {
    cells(setting, split, bridge::from_c(*predictions));
  });
  const auto sink = keep.template as<fw_cell_sink>();
  guarded_call(models.front().instance().component(), context, [&] { return shortcut(instances.data(), &sink); });
}

}  // namespace

StandardErrors ModelHandle::standard_errors(const Fitted& fitted) {
  return dynamic_cast<const FittedHandle&>(fitted).standard_errors();
}

std::unique_ptr<Fitted> ModelHandle::fit(const TrainingSet& training, const Context& context) const {
  const TrainingArguments arguments(training);
  const Component& model = instance_.component();
  fw_fitted* fitted = nullptr;
  const auto* table = model.query<fw_model>(FW_MODEL);
  guarded_call(model, context, [&] { return table->fit(instance_.c(), context.c(), &arguments.set, &fitted); });
  return std::make_unique<FittedHandle>(model, fitted);
}

std::unique_ptr<Fitted> ModelHandle::load(const SavedState& state, const Context& context) const {
  const Component& model = instance_.component();
  const auto& table = state_table<fw_model_state>(model, FW_MODEL_STATE);
  return std::make_unique<FittedHandle>(model, load_through<fw_fitted>(table, instance_, state, context));
}

double ModelHandle::cache_bytes(Index rows, Index columns) const {
  const Component& model = instance_.component();
  double bytes = 0;
  if (const auto* table = model.query<fw_model_memory>(FW_MODEL_MEMORY))
    model.enter([&] { bytes = table->cache_bytes(instance_.c(), rows, columns); });
  if (!std::isfinite(bytes) || bytes < 0) throw Breach(model, fmt::format("gave {} as the size of its caches", bytes));
  return bytes;
}

Index ModelHandle::saved_version() const {
  const Component& model = instance_.component();
  const auto& table = state_table<fw_model_state>(model, FW_MODEL_STATE);
  if (!FW_HAS(&table, fw_model_state, version_for) || table.version_for == nullptr) return table.version;
  Index version = 0;
  model.enter([&] { version = table.version_for(instance_.c()); });
  if (version < 1 || version > table.version)
    throw Breach(model,
                 fmt::format("gave {} as the version of a state, though its newest is {}", version, table.version));
  return version;
}

double ModelHandle::seconds(std::span<const ModelHandle> models, const fw_fit_size& work) {
  const Component& model = models.front().instance().component();
  const auto* table = model.query<fw_model_time>(FW_MODEL_TIME);
  if (table == nullptr) return undefined;
  const std::vector<const fw_instance*> instances = instances_of(models);
  double time = 0;
  model.enter([&] { time = table->seconds(instances.data(), std::ssize(instances), &work); });
  if (!std::isfinite(time) || time < 0)
    throw Breach(model, fmt::format("gave {} as the seconds that a fit takes", time));
  return time;
}

void ModelHandle::path(std::span<const ModelHandle> models, const TrainingSet& training, const Matrix& test,
                       const CellSink& cells, const Context& context) {
  const auto* table = models.front().instance().component().query<fw_model_path>(FW_MODEL_PATH);
  if (table == nullptr) return;
  const TrainingArguments arguments(training);
  const fw_matrix c_test = to_c(test);
  call_shortcut(models, cells, context, [&](const fw_instance* const* instances, const fw_cell_sink* sink) {
    return table->path(instances, std::ssize(models), context.c(), &arguments.set, &c_test, sink);
  });
}

bool merges_columns(const Component& model) {
  const auto* table = model.query<fw_model_folds>(FW_MODEL_FOLDS);
  return table != nullptr && FW_HAS(table, fw_model_folds, merges_columns) && table->merges_columns != 0;
}

void ModelHandle::folds(std::span<const ModelHandle> models, const Folds& folds, const CellSink& cells,
                        const Context& context) {
  const auto* table = models.front().instance().component().query<fw_model_folds>(FW_MODEL_FOLDS);
  if (table == nullptr) return;
  const TrainingArguments arguments(folds.data);
  const bridge::PointerArray<fw_split> splits(folds.splits, [](const Split& split) { return to_c(split); });
  const std::size_t width = folds.data.columns.size();
  bridge::Callback scaling(context.c(), [&](Index split, double* offsets, double* scales) {
    folds.scaling(split, {offsets, width}, {scales, width});
  });
  bridge::Callback merging(context.c(), [&](Index split, Index* targets, double* offsets, double* factors) {
    folds.merging(split, {{targets, width}, {offsets, width}, {factors, width}});
  });
  fw_folds c_folds{sizeof(fw_folds), &arguments.set, splits.data(), splits.count()};
  if (folds.merging) {
    c_folds.self = &merging;
    c_folds.merging = &decltype(merging)::call;
  } else {
    c_folds.self = &scaling;
    c_folds.scaling = &decltype(scaling)::call;
  }
  call_shortcut(models, cells, context, [&](const fw_instance* const* instances, const fw_cell_sink* sink) {
    return table->folds(instances, std::ssize(models), context.c(), &c_folds, sink);
  });
}

}  // namespace foldwise
