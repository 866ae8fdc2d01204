// A Step class as C tables.
#pragma once

#include <foldwise/bridge/component.hpp>
#include <foldwise/transform.hpp>

namespace foldwise::bridge {

inline void put_column(const fw_context* context, const fw_column_sink& sink, const NewColumn& column) {
  std::vector<const char*> levels;
  for (const std::string& level : column.levels) levels.push_back(level.c_str());
  const Index kind = !levels.empty() ? FW_COLUMN_CATEGORY : column.indicator ? FW_COLUMN_INDICATOR : FW_COLUMN_NUMERIC;
  const fw_new_column plain{sizeof(fw_new_column),
                            column.name.c_str(),
                            or_null(column.source),
                            kind,
                            column.scaled ? FW_NEW_COLUMN_SCALED : 0,
                            column.offset,
                            column.scale,
                            std::ssize(levels),
                            levels.data()};
  check(context, sink.put(sink.self, &plain));
}

template <class S>
requires std::is_base_of_v<Step, S>
struct LaterKind<S> {
  static constexpr Index oldest_host = 2;

  static const void* find(std::string_view id) {
    static constexpr fw_step step{sizeof(fw_step), fit, columns, apply, release};
    static constexpr fw_step_training training{sizeof(fw_step_training), apply_to_training};
    static constexpr fw_step_inverse inverse{sizeof(fw_step_inverse), invert};
    static constexpr fw_step_state state{sizeof(fw_step_state), S::state_version, save, load};
    if (id == FW_STEP) return &step;
    if (id == FW_STEP_TRAINING) return &training;
    if (id == FW_STEP_INVERSE) return &inverse;
    if (id == FW_SPARSE) return sparse_table<S>();
    return id == FW_STEP_STATE && overrides(&S::load, &Step::load) ? &state : nullptr;
  }

 private:
  static Transform& unwrap(fw_transform* transform) { return *reinterpret_cast<Transform*>(transform); }

  static fw_transform* wrap(std::unique_ptr<Transform> transform) {
    if (!transform) throw Failure("it returned no transform");
    return reinterpret_cast<fw_transform*>(transform.release());
  }

  static void put_rows(const fw_context* context, const fw_matrix_sink& sink, const NewRows& rows) {
    const fw_matrix plain = to_c(rows.view());
    check(context, sink.put(sink.self, &plain));
  }

  static fw_status fit(const fw_instance* step, const fw_context* context, const fw_training_set* training,
                       fw_transform** transform) {
    return guard(context, [&] { *transform = wrap(object<S>(step).fit(from_c(*training), Context(context))); });
  }

  static fw_status columns(fw_transform* transform, const fw_context* context, const fw_column_sink* sink) {
    return guard(context, [&] {
      for (const NewColumn& column : unwrap(transform).columns()) put_column(context, *sink, column);
    });
  }

  static fw_status apply(fw_transform* transform, const fw_context* context, const fw_matrix* rows,
                         const fw_matrix_sink* sink) {
    return guard(context, [&] { put_rows(context, *sink, unwrap(transform).apply(from_c(*rows), Context(context))); });
  }

  static fw_status apply_to_training(fw_transform* transform, const fw_context* context,
                                     const fw_training_set* training, const fw_matrix_sink* sink) {
    return guard(context, [&] {
      put_rows(context, *sink, unwrap(transform).apply_to_training(from_c(*training), Context(context)));
    });
  }

  static fw_status invert(fw_transform* transform, const fw_context* context, double* values, Index count) {
    return guard(context, [&] { unwrap(transform).invert(span_of(values, count), Context(context)); });
  }

  static void release(fw_transform* transform) { delete &unwrap(transform); }

  static fw_status save(fw_transform* transform, const fw_context* context, const fw_byte_sink* sink) {
    return guard(context, [&] {
      ByteWriter state;
      unwrap(transform).save(state);
      check(context, sink->put(sink->self, state.bytes().data(), std::ssize(state.bytes())));
    });
  }

  static fw_status load(const fw_instance* step, const fw_context* context, const fw_state* state,
                        fw_transform** transform) {
    return guard(context, [&] { *transform = wrap(object<S>(step).load(from_c(*state), Context(context))); });
  }
};

}  // namespace foldwise::bridge
