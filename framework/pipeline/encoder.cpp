#include "pipeline/encoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pipeline/level_codes.hpp"
#include "pipeline/sparse_encoding.hpp"
#include "system/threads.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

void encode_numbers(const double* raw, const double* fills, const Preprocessing& learned, Index count,
                    double* __restrict encoded) {
  const double* offsets = learned.offsets.data();
  const double* scales = learned.scales.data();
  for (Index feature = 0; feature < count; ++feature) {
    const double fill = fills[feature];
    encoded[feature] = ((std::isnan(raw[feature]) ? fill : raw[feature]) - offsets[feature]) / scales[feature];
  }
}

}  // namespace

Encoder::Encoder(SharedFeatures features, Preprocessing preprocessing)
    : features_(std::move(features)),
      preprocessing_(std::move(preprocessing)),
      fills_(preprocessing_.keeps_gaps ? std::vector(features_->size(), undefined) : preprocessing_.fills) {
  const Preprocessing& learned = preprocessing_;
  columns_.reserve(features_->size());
  for (std::size_t index = 0; index < features_->size(); ++index) {
    const Feature& feature = (*features_)[index];
    const char* name = feature.name.c_str();
    const char* source = source_of(feature).c_str();
    all_numeric_ &= !feature.categorical;
    if (!feature.categorical) {
      const double scale = std::isinf(learned.scales[index]) ? 1 : learned.scales[index];
      columns_.push_back({sizeof(Column), name, feature.indicator ? FW_COLUMN_INDICATOR : FW_COLUMN_NUMERIC,
                          feature.offset + feature.scale * learned.offsets[index], feature.scale * scale, source, 0});
    } else if (learned.codings.empty()) {
      describe_levels(feature, learned.one_hots[index]);
    } else {
      columns_.push_back({sizeof(Column), name, FW_COLUMN_CATEGORY, 0, 1, source, learned.codings[index].count});
    }
  }
  column_pointers_.reserve(columns_.size());
  for (const Column& column : columns_) column_pointers_.push_back(&column);
}

bool Encoder::only_copies(const Frame& training) const {
  const Preprocessing& learned = preprocessing_;
  for (Index index = 0; index < training.width(); ++index) {
    const Feature& feature = training.feature(index);
    const bool unchanged =
        feature.categorical
            ? !learned.codings.empty() && changes_nothing(learned.codings[index], slot_counts(training, index))
            : (learned.keeps_gaps || !feature.has_gaps) && learned.offsets[index] == 0 && learned.scales[index] == 1;
    if (!unchanged) return false;
  }
  return !training.cells.is_sparse();
}

void Encoder::describe_levels(const Feature& feature, const Preprocessing::OneHot& one_hot) {
  std::vector<std::string_view> levels(one_hot.width, "(other)");
  for (std::size_t slot = 0; slot < one_hot.columns.size(); ++slot) {
    const Index column = one_hot.columns[slot];
    if (column >= 0 && column != one_hot.other)
      levels[column] = slot == 0 ? std::string_view("(missing)") : feature.levels[slot - 1];
  }
  for (const std::string_view level : levels) {
    const std::string& name =
        *level_names_.emplace_back(std::make_unique<std::string>(feature.name + '=' + std::string(level)));
    columns_.push_back({sizeof(Column), name.c_str(), FW_COLUMN_INDICATOR, 0, 1, source_of(feature).c_str(), 0});
  }
}

void Encoder::encode_mixed(const double* raw, double* encoded) const {
  const Preprocessing& learned = preprocessing_;
  for (std::size_t index = 0; index < features_->size(); ++index) {
    if (!(*features_)[index].categorical) {
      *encoded++ =
          ((std::isnan(raw[index]) ? fills_[index] : raw[index]) - learned.offsets[index]) / learned.scales[index];
      continue;
    }
    const Index slot = slot_of(raw[index]);
    if (!learned.codings.empty()) {
      *encoded++ = code_of(learned.codings[index], slot);
      continue;
    }
    const Preprocessing::OneHot& one_hot = learned.one_hots[index];
    const Index column = column_of(one_hot, slot);
    std::fill_n(encoded, one_hot.width, 0.0);
    if (column >= 0) encoded[column] = 1;
    encoded += one_hot.width;
  }
}

EncodedRows Encoder::encode_densely(const FeatureStore& cells, std::span<const Index> rows) const {
  if (const double bytes = sizeof(double) * static_cast<double>(std::ssize(rows) * width());
      cells.is_sparse() && bytes > 100e6) {
    require_memory(
        bytes, fmt::format("a dense copy of {} and {}", counted(std::ssize(rows), "row"), counted(width(), "column")),
        "Keep fewer columns with an earlier step, such as select or pca.");
  }
  const auto buffer = std::make_shared<Buffer>(std::ssize(rows) * width());
  const Matrix& raw = cells.matrix();
  parallel_blocks(std::ssize(rows), std::max<Index>(1, 200'000 / (width() + 1)), [&](Index first, Index end) {
    std::vector<double> spread(raw.is_sparse() ? raw.columns : 0);
    for (Index place = first; place < end; ++place) {
      if (raw.is_sparse()) raw.copy_row(rows[place], spread.data());
      const double* row = raw.is_sparse() ? spread.data() : raw.row(rows[place]).data();
      double* encoded = buffer->data() + place * width();
      if (all_numeric_) {
        encode_numbers(row, fills_.data(), preprocessing_, width(), encoded);
      } else {
        encode_mixed(row, encoded);
      }
    }
  });
  return {{buffer->data(), std::ssize(rows), width()}, buffer};
}

EncodedRows Encoder::encode(const FeatureStore& cells, std::span<const Index> rows, bool takes_sparse) const {
  std::optional<EncodedRows> sparse;
  if (takes_sparse && cells.is_sparse()) sparse = encode_sparsely(*features_, preprocessing_, cells, rows);
  return sparse ? *sparse : encode_densely(cells, rows);
}

}  // namespace foldwise
