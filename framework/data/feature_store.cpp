#include "data/feature_store.hpp"

#include <algorithm>
#include <numeric>

#include "data/row_merger.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

/// With `in_place`, `values` is the table's own buffer. Cells then move toward its front, so the rows must be copied in
/// order, on one thread.
void copy_rows(const FeatureStore::Columns& part, double* values, bool in_place) {
  const Index width = std::ssize(part.features);
  const Index block = std::max<Index>(1, in_place ? std::ssize(part.rows) : 100'000 / width);

  parallel_blocks(std::ssize(part.rows), block, [&](Index first, Index end) {
    std::vector<double> row(width);
    for (Index place = first; place < end; ++place) {
      std::transform(part.features.begin(), part.features.end(), row.begin(),
                     [from = part.rows[place]](const Cells& cells) { return cells[from]; });
      std::copy(row.begin(), row.end(), values + place * width);
    }
  });
}

/// The buffer of the part's table, if `size` doubles would fill three quarters of it or more; or null.
std::shared_ptr<Buffer> reusable_buffer(const FeatureStore::Columns& part, Index size) {
  if (!part.sparse_features.empty()) return nullptr;
  for (const Cells& cells : part.features) {
    // In a buffer of narrower rows, a row would overwrite those that are still to be read.
    const Index needed = std::max(size, cells.size() * std::ssize(part.features));
    const bool suits = needed <= cells.buffer_size() && 4 * size >= 3 * cells.buffer_size();
    if (cells.buffer() && suits) return cells.buffer();
  }
  return nullptr;
}

/// The parts as sparse rows, or nothing if the first is better stored dense.
std::optional<CompressedRows> compressed(const std::vector<FeatureStore::Columns>& parts) {
  if (parts.front().sparse_features.empty()) return std::nullopt;
  const Index width = std::ssize(parts.front().features);
  const std::vector<RowMerger> mergers(parts.begin(), parts.end());
  Indices counts;
  Index entries = 0;
  for (const RowMerger& merger : mergers) {
    for (const Index count : merger.entry_counts()) entries += counts.emplace_back(count);
    if (&merger == mergers.data() && !suits_sparse_rows(std::ssize(counts), width, entries)) return std::nullopt;
  }
  const CompressedRows rows(std::ssize(counts), width, entries);
  std::partial_sum(counts.begin(), counts.end(), rows.starts() + 1);
  Index first_row = 0;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    mergers[part].move_into(rows, first_row);
    first_row += std::ssize(parts[part].rows);
  }
  return rows;
}

}  // namespace

FeatureStore::FeatureStore(std::vector<double> values, Index width) {
  const auto kept = std::make_shared<const std::vector<double>>(std::move(values));
  matrix_ = {kept->data(), std::ssize(*kept) / width, width};
  owner_ = kept;
}

FeatureStore::FeatureStore(const std::vector<Columns>& parts) {
  if (const std::optional<CompressedRows> sparse = compressed(parts)) {
    *this = FeatureStore(*sparse);
    return;
  }
  const Index width = std::ssize(parts.front().features);
  Index rows = 0;
  for (const Columns& part : parts) rows += std::ssize(part.rows);
  const std::shared_ptr<Buffer> reused = reusable_buffer(parts.front(), rows * width);
  if (parts.front().sparse || parts.back().sparse)
    require_memory(sizeof(double) * static_cast<double>(rows * width), "the table of features", "Take fewer rows.");
  const std::shared_ptr<Buffer> buffer = reused ? reused : std::make_shared<Buffer>(rows * width);
  matrix_ = {buffer->data(), rows, width};
  owner_ = buffer;

  double* next = buffer->data();
  for (const Columns& part : parts) {
    if (part.sparse_features.empty()) {
      copy_rows(part, next, reused && &part == parts.data());
    } else {
      RowMerger(part).move_into(next);
    }
    next += std::ssize(part.rows) * width;
  }
}

FeatureStore FeatureStore::over(std::string_view bytes, Layout layout, std::shared_ptr<const void> owner) {
  if (layout.sparse) return {CompressedRows::matrix_in(bytes.data(), layout.rows, layout.width), std::move(owner)};
  return {Matrix{reinterpret_cast<const double*>(bytes.data()), layout.rows, layout.width}, std::move(owner)};
}

FeatureStore FeatureStore::with_texts(std::vector<std::string> texts) const {
  FeatureStore store = *this;
  store.texts_ = std::make_shared<const std::vector<std::string>>(std::move(texts));
  return store;
}

FeatureStore FeatureStore::with_texts_of(const FeatureStore& other) const {
  FeatureStore store = *this;
  store.texts_ = other.texts_;
  return store;
}

double FeatureStore::sparse_cell(Index row, Index feature) const {
  const Matrix::Entries entries = matrix_.entries(row);
  const auto found = std::lower_bound(entries.columns.begin(), entries.columns.end(), feature);
  return found != entries.columns.end() && *found == feature ? entries.values[found - entries.columns.begin()] : 0;
}

std::vector<double> FeatureStore::column(Index feature, std::span<const Index> rows) const {
  std::vector<double> values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(), [&](Index row) { return at(row, feature); });
  return values;
}

std::vector<double> FeatureStore::gather(std::span<const Index> rows) const {
  std::vector<double> cells(rows.size() * width());
  for (Index place = 0; place < std::ssize(rows); ++place)
    matrix_.copy_row(rows[place], cells.data() + place * width());
  return cells;
}

FeatureStore FeatureStore::slice(Index first_row, Index count) const {
  FeatureStore part = *this;
  part.matrix_ = matrix_.slice(first_row, count);
  return part;
}

std::string_view FeatureStore::bytes() const {
  if (const Index* starts = matrix_.sparse.starts) {
    return {reinterpret_cast<const char*>(starts),
            static_cast<std::size_t>(CompressedRows::byte_count(row_count(), starts[row_count()]))};
  }
  return {reinterpret_cast<const char*>(matrix_.values), row_count() * width() * sizeof(double)};
}

Digest FeatureStore::digest() const {
  constexpr Index block = 1 << 21;
  const std::string_view all = bytes();
  std::vector<Digest> parts((all.size() + block - 1) / block);
  parallel_blocks(std::ssize(all), block,
                  [&](Index first, Index end) { parts[first / block].add(all.substr(first, end - first)); });
  Digest digest;
  for (const Digest& part : parts) digest.add(part);
  for (const std::string& text : texts()) digest.add(text);
  return digest;
}

Indices FeatureStore::row_hashes(Index count) const {
  Indices hashes(count);
  parallel_blocks(count, 4096, [&](Index first, Index end) {
    for (Index row = first; row < end; ++row) {
      const Digest digest = is_sparse() ? Digest().add(matrix_.entries(row).columns).add(matrix_.entries(row).values)
                                        : Digest().add(matrix_.row(row));
      hashes[row] = static_cast<Index>(digest.seed());
    }
  });
  return hashes;
}

}  // namespace foldwise
