// Takes over Arrow's record batches, and lays their columns end to end.
#include "read/memory/arrow.hpp"

#include <fmt/core.h>

#include <foldwise/errors.hpp>

#include "read/memory/arrow_column.hpp"

namespace foldwise {
namespace {

/// Moves the struct, as the interface describes, and releases it at its own end.
template <class Struct>
std::shared_ptr<Struct> taken_over(Struct* given) {
  if (given == nullptr || given->release == nullptr) throw InvalidInput("an Arrow struct is null, or was released.");
  const std::shared_ptr<Struct> taken(new Struct(*given), [](Struct* own) {
    own->release(own);
    delete own;
  });
  given->release = nullptr;
  return taken;
}

using Batches = std::vector<std::shared_ptr<ArrowArray>>;

void add_batches(const ArrowSchema& schema, const Batches& batches, MemoryRows& rows) {
  if (std::string_view(schema.format) != "+s")
    throw InvalidInput("the Arrow data are one column, and no table. Give a record batch, which is a struct array.");
  for (Index column = 0; column < schema.n_children; ++column) {
    std::vector<ArrowChunk> chunks;
    Index count = 0;
    for (const std::shared_ptr<ArrowArray>& batch : batches) {
      if (batch->n_children != schema.n_children) throw InvalidInput("an Arrow batch does not match its schema.");
      const ArrowArray* array = batch->children[column];
      if (batch->length > 0) chunks.push_back({{batch, array}, batch->offset + array->offset, count, batch->length});
      count += batch->length;
    }
    const ArrowSchema& field = *schema.children[column];
    rows.add(field.name != nullptr ? field.name : "", count, arrow_column(field, chunks));
  }
}

}  // namespace

void add_arrow_batch(ArrowSchema* schema, ArrowArray* batch, MemoryRows& rows) {
  const std::shared_ptr<ArrowSchema> own_schema = taken_over(schema);
  add_batches(*own_schema, {taken_over(batch)}, rows);
}

void add_arrow_stream(ArrowArrayStream* batches, MemoryRows& rows) {
  const std::shared_ptr<ArrowArrayStream> stream = taken_over(batches);
  const auto require_success = [&](int error) {
    if (error == 0) return;
    const char* cause = stream->get_last_error(stream.get());
    throw InvalidInput(fmt::format("the Arrow stream failed: {}", cause != nullptr ? cause : "it gave no cause"));
  };
  ArrowSchema schema{};
  require_success(stream->get_schema(stream.get(), &schema));
  const std::shared_ptr<ArrowSchema> own_schema = taken_over(&schema);
  Batches all;
  for (ArrowArray batch{}; require_success(stream->get_next(stream.get(), &batch)), batch.release != nullptr;)
    all.push_back(taken_over(&batch));
  add_batches(*own_schema, all, rows);
}

}  // namespace foldwise
