// Takes over Arrow's record batches, and lays their columns end to end.
#include "read/memory/arrow.hpp"

#include <fmt/core.h>

#include <foldwise/errors.hpp>

#include "read/memory/arrow_column.hpp"

namespace foldwise {
namespace {

/// Takes ownership of an Arrow struct by moving it, as the C data interface specifies. The last owner releases it. Null
/// if `given` is null or already released.
template <class Struct>
std::shared_ptr<Struct> taken_over(Struct* given) {
  if (given == nullptr || given->release == nullptr) return nullptr;
  auto* moved = new Struct(*given);
  given->release = nullptr;
  return {moved, [](Struct* own) {
            own->release(own);
            delete own;
          }};
}

void require_structs(bool are_there) {
  if (!are_there) throw InvalidInput("an Arrow struct is null, or was released.");
}

using Batches = std::vector<std::shared_ptr<ArrowArray>>;

void require_table(const ArrowSchema& schema, const Batches& batches) {
  if (std::string_view(schema.format) != "+s")
    throw InvalidInput("the Arrow data are one column, and no table. Give a record batch, which is a struct array.");
  for (const std::shared_ptr<ArrowArray>& batch : batches) {
    if (batch->n_children != schema.n_children) throw InvalidInput("an Arrow batch does not match its schema.");
    if (has_null_rows({batch, batch->offset, 0, batch->length}))
      throw InvalidInput("whole rows of the Arrow data are null, as none of a record batch can be. Remove them.");
  }
}

std::vector<ArrowChunk> chunks_of(const Batches& batches, Index column) {
  std::vector<ArrowChunk> chunks;
  Index count = 0;
  for (const std::shared_ptr<ArrowArray>& batch : batches) {
    const ArrowArray* array = batch->children[column];
    if (batch->length > 0) chunks.push_back({{batch, array}, batch->offset + array->offset, count, batch->length});
    count += batch->length;
  }
  return chunks;
}

/// It adds all of the columns, or none.
void add_batches(const ArrowSchema& schema, const Batches& batches, MemoryRows& rows) {
  require_table(schema, batches);
  std::vector<MemoryColumn> columns;
  for (Index column = 0; column < schema.n_children; ++column)
    columns.push_back(arrow_column(*schema.children[column], chunks_of(batches, column)));
  Index count = 0;
  for (const std::shared_ptr<ArrowArray>& batch : batches) count += batch->length;
  for (Index column = 0; column < schema.n_children; ++column)
    rows.add(name_of(*schema.children[column]), count, std::move(columns[column]));
}

}  // namespace

void add_arrow_batch(ArrowSchema* schema, ArrowArray* batch, MemoryRows& rows) {
  const std::shared_ptr<ArrowSchema> own_schema = taken_over(schema);
  const std::shared_ptr<ArrowArray> own_batch = taken_over(batch);
  require_structs(own_schema && own_batch);
  add_batches(*own_schema, {own_batch}, rows);
}

void add_arrow_stream(ArrowArrayStream* batches, MemoryRows& rows) {
  const std::shared_ptr<ArrowArrayStream> stream = taken_over(batches);
  require_structs(stream != nullptr);
  const auto require_success = [&](int error) {
    if (error == 0) return;
    const char* cause = stream->get_last_error(stream.get());
    throw InvalidInput(fmt::format("the Arrow stream failed: {}", cause != nullptr ? cause : "it gave no cause"));
  };
  ArrowSchema schema{};
  require_success(stream->get_schema(stream.get(), &schema));
  const std::shared_ptr<ArrowSchema> own_schema = taken_over(&schema);
  require_structs(own_schema != nullptr);
  Batches all;
  for (ArrowArray batch{}; require_success(stream->get_next(stream.get(), &batch)), batch.release != nullptr;)
    all.push_back(taken_over(&batch));
  add_batches(*own_schema, all, rows);
}

}  // namespace foldwise
