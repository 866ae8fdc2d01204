// A Model class as C tables.
#pragma once

#include <foldwise/abi/shortcuts.h>
#include <foldwise/abi/standard_errors.h>

#include <concepts>
#include <foldwise/bridge/instance.hpp>
#include <foldwise/model.hpp>

namespace foldwise::bridge {

inline TrainingSet from_c(const fw_training_set& training) {
  TrainingSet set{from_c(*training.features), from_c(*training.rows),
                  span_of(training.columns, training.features->columns), outputs_from_c(training.outputs)};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the size of the pointer is what FW_HAS means.
  if (FW_HAS(&training, fw_training_set, loss) && training.loss_component != nullptr)
    set.loss.emplace(training.loss_component, training.loss);
  if (FW_HAS(&training, fw_training_set, row_values)) set.row_values = span_of(training.row_values, set.features.rows);
  return set;
}

/// An older host's fw_data_summary lacks the last fields, so this gives them their defaults.
inline DataSummary from_c(const fw_data_summary& data) {
  return {sizeof(DataSummary),
          data.rows,
          data.columns,
          data.class_count,
          data.summed_variance,
          data.target_deviation,
          FW_HAS(&data, fw_data_summary, mean_weight) && data.mean_weight > 0 ? data.mean_weight : 1,
          FW_HAS(&data, fw_data_summary, effort) ? data.effort : FW_EFFORT_NORMAL,
          FW_HAS(&data, fw_data_summary, typed_count) ? data.typed_count : 0};
}

inline CellSink from_c(const fw_context* context, const fw_cell_sink* cells) {
  return [=](Index setting, Index split, const Predictions& predictions) {
    const fw_predictions arrays = to_c(predictions);
    check(context, cells->put(cells->self, setting, split, &arrays));
  };
}

template <class M>
concept HasPortfolio = requires(const DataSummary& data) {
  { M::portfolio(data) } -> std::convertible_to<std::vector<std::string>>;
};

/// The table FW_SPARSE of a model or a step, or null.
template <class Class>
const fw_sparse_intake* sparse_table() {
  if constexpr (requires(const Class& one) {
                  { one.takes_sparse() }
                  noexcept;
                }) {
    static constexpr fw_sparse_intake table{sizeof(fw_sparse_intake), [](const fw_instance* instance) -> std::int32_t {
                                              return object<Class>(instance).takes_sparse() ? 1 : 0;
                                            }};
    return &table;
  }
  return nullptr;
}

inline SavedState from_c(const fw_state& state) {
  const std::string_view bytes(static_cast<const char*>(state.bytes), state.byte_count);
  return {bytes, state.version, state.column_count, state.class_count};
}

template <class M>
class ModelTables {
 public:
  static const void* find(std::string_view id) {
    static constexpr fw_model model{sizeof(fw_model), fit, predict, release};
    static constexpr fw_model_facts facts{sizeof(fw_model_facts), numbers<&Fitted::facts>,
                                          numbers<&Fitted::coefficients>};
    static constexpr fw_model_state state{sizeof(fw_model_state), M::state_version, save, load, version_for};
    if (id == FW_MODEL) return &model;
    if (id == FW_MODEL_FACTS) return &facts;
    if (id == FW_SPARSE) return sparse_table<M>();
    if (id == FW_MODEL_STATE && overrides(&M::load, &Model::load)) return &state;
    if constexpr (requires { &M::path; }) {
      static constexpr fw_model_path table{sizeof(fw_model_path), path};
      if (id == FW_MODEL_PATH) return &table;
    }
    if constexpr (requires { &M::folds; }) {
      static constexpr fw_model_folds table{sizeof(fw_model_folds), folds, merges_columns ? 1 : 0};
      if (id == FW_MODEL_FOLDS) return &table;
    }
    if constexpr (requires { &M::search; }) {
      static constexpr fw_model_search table{sizeof(fw_model_search), search};
      if (id == FW_MODEL_SEARCH) return &table;
    }
    if constexpr (requires(const Fitted& fitted) { M::standard_errors(fitted).remarks; }) {
      static constexpr fw_model_standard_errors table{sizeof(fw_model_standard_errors), standard_errors};
      if (id == FW_MODEL_STANDARD_ERRORS) return &table;
    }
    if constexpr (requires { M::quantiles_since_state; }) {
      static constexpr fw_model_quantiles table{sizeof(fw_model_quantiles), M::quantiles_since_state, predict_quantile};
      if (id == FW_MODEL_QUANTILES) return &table;
    }
    if constexpr (HasPortfolio<M>) {
      static constexpr fw_model_portfolio table{sizeof(fw_model_portfolio), portfolio};
      if (id == FW_MODEL_PORTFOLIO) return &table;
    }
    if constexpr (requires(const M& one) {
                    { one.cache_bytes(Index(), Index()) }
                    noexcept;
                  }) {
      static constexpr fw_model_memory table{sizeof(fw_model_memory), cache_bytes};
      if (id == FW_MODEL_MEMORY) return &table;
    }
    if constexpr (requires(std::span<const M* const> models, const fw_fit_size& work) {
                    { M::seconds(models, work) }
                    noexcept;
                  }) {
      static constexpr fw_model_time table{sizeof(fw_model_time), seconds};
      if (id == FW_MODEL_TIME) return &table;
    }
    return nullptr;
  }

 private:
  static Fitted& unwrap(fw_fitted* fitted) { return *reinterpret_cast<Fitted*>(fitted); }

  static double cache_bytes(const fw_instance* model, Index rows, Index columns) noexcept {
    return object<M>(model).cache_bytes(rows, columns);
  }

  static double seconds(const fw_instance* const* models, Index count, const fw_fit_size* work) noexcept {
    return M::seconds(objects(models, count), *work);
  }

  static Index version_for([[maybe_unused]] const fw_instance* model) noexcept {
    if constexpr (requires(const M& one) {
                    { one.oldest_state_version() }
                    noexcept;
                  }) {
      return object<M>(model).oldest_state_version();
    }
    return M::state_version;
  }

  static fw_fitted* wrap(std::unique_ptr<Fitted> fitted) {
    if (!fitted) throw Failure("it returned no fitted model");
    return reinterpret_cast<fw_fitted*>(fitted.release());
  }

  static std::vector<const M*> objects(const fw_instance* const* instances, Index count) {
    std::vector<const M*> models;
    for (const fw_instance* instance : span_of(instances, count)) models.push_back(&object<M>(instance));
    return models;
  }

  static fw_status fit(const fw_instance* model, const fw_context* context, const fw_training_set* training,
                       fw_fitted** fitted) {
    return guard(context, [&] { *fitted = wrap(object<M>(model).fit(from_c(*training), Context(context))); });
  }

  static fw_status predict(fw_fitted* fitted, const fw_context* context, const fw_matrix* features,
                           const fw_predictions* predictions) {
    return guard(context,
                 [&] { unwrap(fitted).predict(from_c(*features), from_c<double>(*predictions), Context(context)); });
  }

  static fw_status predict_quantile(fw_fitted* fitted, const fw_context* context, const fw_matrix* features,
                                    double probability, double* values) {
    return guard(context, [&] {
      unwrap(fitted).predict_quantile(from_c(*features), probability,
                                      {values, static_cast<std::size_t>(features->rows)}, Context(context));
    });
  }

  static void release(fw_fitted* fitted) { delete &unwrap(fitted); }

  template <NamedNumbers (Fitted::*Report)() const>
  static fw_status numbers(fw_fitted* fitted, const fw_context* context, const fw_number_sink* sink) {
    return guard(context, [&] { put_all(context, *sink, (unwrap(fitted).*Report)()); });
  }

  static fw_status standard_errors(fw_fitted* fitted, const fw_context* context, const fw_number_sink* values,
                                   const fw_text_sink* remarks) {
    return guard(context, [&] {
      const auto errors = M::standard_errors(unwrap(fitted));
      put_all(context, *values, errors.values);
      for (const std::string& remark : errors.remarks) check(context, remarks->put(remarks->self, remark.c_str()));
    });
  }

  static fw_status save(fw_fitted* fitted, const fw_context* context, const fw_byte_sink* sink) {
    return guard(context, [&] {
      ByteWriter state;
      unwrap(fitted).save(state);
      check(context, sink->put(sink->self, state.bytes().data(), std::ssize(state.bytes())));
    });
  }

  static fw_status load(const fw_instance* model, const fw_context* context, const fw_state* state,
                        fw_fitted** fitted) {
    return guard(context, [&] { *fitted = wrap(object<M>(model).load(from_c(*state), Context(context))); });
  }

  static fw_status path(const fw_instance* const* models, Index count, const fw_context* context,
                        const fw_training_set* training, const fw_matrix* test, const fw_cell_sink* cells) {
    return guard(context, [&] {
      M::path(objects(models, count), from_c(*training), from_c(*test), from_c(context, cells), Context(context));
    });
  }

  static constexpr bool merges_columns = requires { requires M::merges_columns; };

  static fw_status folds(const fw_instance* const* models, Index count, const fw_context* context,
                         const fw_folds* given, const fw_cell_sink* cells) {
    return guard(context, [&] {
      const Splits splits = from_c(given->splits, given->split_count);
      Folds all{from_c(*given->data), splits};
      if constexpr (merges_columns) {
        all.merging = [=](Index split, const Folds::Merging& merging) {
          write_merging(context, *given, split, merging);
        };
      } else {
        all.scaling = [=](Index split, std::span<double> offsets, std::span<double> scales) {
          check(context, given->scaling(given->self, split, offsets.data(), scales.data()));
        };
      }
      M::folds(objects(models, count), all, from_c(context, cells), Context(context));
    });
  }

  /// An older host gives only `scaling`, which is the case of `merging` in which each column maps to itself.
  static void write_merging(const fw_context* context, const fw_folds& given, Index split,
                            const Folds::Merging& merging) {
    const auto [targets, offsets, factors] = merging;
    if (FW_HAS(&given, fw_folds, merging) && given.merging != nullptr)
      return check(context, given.merging(given.self, split, targets.data(), offsets.data(), factors.data()));
    check(context, given.scaling(given.self, split, offsets.data(), factors.data()));
    for (Index column = 0; column < std::ssize(targets); ++column) {
      targets[column] = column;
      factors[column] = 1 / factors[column];
    }
  }

  static fw_status search(const fw_component* /*component*/, const fw_context* context, const char* parameter,
                          const fw_data_summary* data, const fw_number_sink* sink) {
    return guard(context, [&] {
      for (const double value : M::search(parameter, from_c(*data)))
        check(context, sink->put(sink->self, parameter, value));
    });
  }

  static fw_status portfolio(const fw_component* /*component*/, const fw_context* context, const fw_data_summary* data,
                             const fw_text_sink* sink) {
    return guard(context, [&] {
      for (const std::string& entry : M::portfolio(from_c(*data))) check(context, sink->put(sink->self, entry.c_str()));
    });
  }
};

}  // namespace foldwise::bridge
