// Saves and loads the state of a model or a step. `Table` is fw_model_state or fw_step_state.
#pragma once

#include <fmt/core.h>

#include <foldwise/model.hpp>

#include "registry/call.hpp"
#include "registry/guarded_call.hpp"

namespace foldwise {

template <class Table>
const Table& state_table(const Component& component, const char* id) {
  const auto* table = component.query<Table>(id);
  if (table == nullptr)
    throw InvalidInput(fmt::format("the {} {} cannot be saved or loaded.", component.kind(), component.name()));
  return *table;
}

/// Writes the plugin's bytes as one text.
template <class Table, class Object>
void save_through(const Table& table, const Component& component, Object* object, ByteWriter& state) {
  const Call call({});
  const fw_context* context = call.context().c();
  std::string bytes;
  bridge::Callback keep(context,
                        [&](const void* part, Index count) { bytes.append(static_cast<const char*>(part), count); });
  const auto sink = keep.template as<fw_byte_sink>();
  guarded_call(component, call, [&] { return table.save(object, context, &sink); });
  state.write(bytes);
}

template <class Object, class Table>
Object* load_through(const Table& table, const Instance& instance, const SavedState& state, const Context& context) {
  const Component& component = instance.component();
  if (state.version > table.version) {
    throw InvalidInput(fmt::format("it was saved by a newer version of the {} {}. Update that plugin.",
                                   component.kind(), component.name()));
  }
  const fw_state c_state{sizeof(fw_state),        state.version,      state.bytes.data(),
                         std::ssize(state.bytes), state.column_count, state.class_count};
  Object* object = nullptr;
  guarded_call(component, context, [&] { return table.load(instance.c(), context.c(), &c_state, &object); });
  return object;
}

}  // namespace foldwise
