#include "data/compressed_rows.hpp"

namespace foldwise {

CompressedRows::CompressedRows(Index rows, Index width, Index entries)
    : buffer_(std::make_shared<Buffer>((byte_count(rows, entries) + 7) / 8)) {
  auto* first = reinterpret_cast<Index*>(buffer_->data());
  first[0] = 0;
  first[rows] = entries;
  matrix_ = matrix_in(reinterpret_cast<const char*>(first), rows, width);
}

Index CompressedRows::byte_count(Index rows, Index entries) {
  return static_cast<Index>((rows + 1) * sizeof(Index) + entries * (sizeof(double) + sizeof(std::int32_t)));
}

Matrix CompressedRows::matrix_in(const char* bytes, Index rows, Index width) {
  const auto* starts = reinterpret_cast<const Index*>(bytes);
  const auto* values = reinterpret_cast<const double*>(starts + rows + 1);
  const auto* columns = reinterpret_cast<const std::int32_t*>(values + starts[rows]);
  return {nullptr, rows, width, {starts, starts + 1, columns, values, nullptr, nullptr}};
}

}  // namespace foldwise
