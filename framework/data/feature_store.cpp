#include "data/feature_store.hpp"

#include <algorithm>

#include "system/threads.hpp"

namespace foldwise {
namespace {

/// Goes by tiles of a few rows, so that both the columns that are read and the rows that are written stay in the cache.
void copy_rows(const std::vector<Cells>& features, std::span<const Index> rows, double* values) {
  constexpr Index tile_rows = 32;
  const Index width = std::ssize(features);
  parallel_blocks(std::ssize(rows), std::max(tile_rows, 100'000 / width), [&](Index first, Index end) {
    for (Index top = first; top < end; top += tile_rows) {
      for (Index feature = 0; feature < width; ++feature) {
        for (Index place = top; place < std::min(end, top + tile_rows); ++place)
          values[place * width + feature] = features[feature][rows[place]];
      }
    }
  });
}

/// A large table is copied in stripes, and gives up each stripe's memory, so that it is never held twice.
void move_rows(const FeatureStore::Columns& part, double* values) {
  const Index width = std::ssize(part.features);
  const Index stripe = std::max<Index>(4096, 16'000'000 / width);
  for (Index first = 0; first < std::ssize(part.rows); first += stripe) {
    for (const Cells& cells : part.features) cells.discard_before(first > 0 ? part.rows[first] : 0);
    copy_rows(part.features, part.rows.subspan(first, std::min(stripe, std::ssize(part.rows) - first)),
              values + first * width);
  }
}

}  // namespace

FeatureStore::FeatureStore(std::vector<double> values, Index width) {
  const auto kept = std::make_shared<const std::vector<double>>(std::move(values));
  matrix_ = {kept->data(), std::ssize(*kept) / width, width};
  owner_ = kept;
}

FeatureStore::FeatureStore(const std::vector<Columns>& parts) {
  const Index width = std::ssize(parts.front().features);
  Index rows = 0;
  for (const Columns& part : parts) rows += std::ssize(part.rows);
  const auto buffer = std::make_shared<const Buffer>(rows * width);
  matrix_ = {buffer->data(), rows, width};
  owner_ = buffer;

  double* next = buffer->data();
  for (const Columns& part : parts) {
    move_rows(part, next);
    next += std::ssize(part.rows) * width;
  }
}

FeatureStore FeatureStore::over(std::string_view bytes, Index width, std::shared_ptr<const void> owner) {
  FeatureStore store;
  store.matrix_ = {reinterpret_cast<const double*>(bytes.data()),
                   static_cast<Index>(bytes.size() / sizeof(double)) / width, width};
  store.owner_ = std::move(owner);
  return store;
}

std::vector<double> FeatureStore::column(Index feature, std::span<const Index> rows) const {
  std::vector<double> values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(), [&](Index row) { return at(row, feature); });
  return values;
}

std::vector<double> FeatureStore::gather(std::span<const Index> rows) const {
  return foldwise::gather(std::span(matrix_.values, row_count() * width()), rows, width());
}

std::string_view FeatureStore::bytes() const {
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
  return digest;
}

Indices FeatureStore::row_hashes(Index count) const {
  Indices hashes(count);
  parallel_blocks(count, 4096, [&](Index first, Index end) {
    for (Index row = first; row < end; ++row) hashes[row] = static_cast<Index>(Digest().add(matrix_.row(row)).seed());
  });
  return hashes;
}

}  // namespace foldwise
