#include "pipeline/shared_columns.hpp"

#include <algorithm>
#include <map>

#include "system/threads.hpp"

namespace foldwise {

SharedColumns::SharedColumns(const Frame& all, const FoldEncodings& encodings) : all_(all), encodings_(encodings) {
  for (Index feature = 0; feature < all.width(); ++feature) {
    sources_.push_back({width()});
    if (all.feature(feature).categorical) {
      add_category(feature);
    } else {
      add_column(feature, FW_COLUMN_NUMERIC);
      if (marks_gaps(feature)) add_column(feature, FW_COLUMN_INDICATOR);
    }
  }
}

void SharedColumns::add_column(Index feature, Index kind) {
  const Feature& described = all_.feature(feature);
  columns_.push_back({sizeof(Column), described.name.c_str(), kind, 0, 1, source_of(described).c_str(), 0});
}

void SharedColumns::add_category(Index feature) {
  Source& source = sources_.back();
  const std::span<const Preprocessing::OneHot> variants = encodings_.one_hots(feature);
  std::map<Indices, Index> columns_by_targets{{Indices(variants.size(), -1), -1}};
  for (Index slot = 0; slot <= std::ssize(all_.feature(feature).levels); ++slot) {
    Indices targets;
    for (const Preprocessing::OneHot& one_hot : variants) targets.push_back(column_of(one_hot, slot));
    const auto [entry, is_new] = columns_by_targets.try_emplace(std::move(targets), std::ssize(source.slots_by_column));
    if (is_new) {
      source.slots_by_column.push_back(slot);
      add_column(feature, FW_COLUMN_INDICATOR);
    }
    source.columns_by_slot.push_back(entry->second);
  }
}

std::vector<const Column*> SharedColumns::columns() const {
  std::vector<const Column*> pointers;
  pointers.reserve(columns_.size());
  for (const Column& column : columns_) pointers.push_back(&column);
  return pointers;
}

EncodedRows SharedColumns::encode() const {
  const auto buffer = std::make_shared<Buffer>(all_.row_count() * width());
  parallel_blocks(all_.row_count(), std::max<Index>(1, 200'000 / (width() + 1)), [&](Index first, Index end) {
    for (Index place = first; place < end; ++place) {
      const std::span<const double> raw = all_.cells.matrix().row(all_.rows[place]);
      double* row = buffer->data() + place * width();
      std::fill_n(row, width(), 0.0);
      for (Index feature = 0; feature < std::ssize(raw); ++feature) {
        const Source& source = sources_[feature];
        if (!source.columns_by_slot.empty()) {
          if (const Index column = source.columns_by_slot[slot_of(raw[feature])]; column >= 0)
            row[source.first + column] = 1;
        } else if (std::isnan(raw[feature])) {
          row[source.first] = encodings_.fill(0, feature);
          if (marks_gaps(feature)) row[source.first + 1] = 1;
        } else {
          row[source.first] = raw[feature];
        }
      }
    }
  });
  return {{buffer->data(), all_.row_count(), width()}, buffer};
}

void SharedColumns::write_merging(Index split, std::span<const FoldScaling::OfFeature> scaling,
                                  const Folds::Merging& merging) const {
  Index column = 0;
  const auto add = [&](Index target, double offset, double factor) {
    merging.targets[column] = target;
    merging.offsets[column] = offset;
    merging.factors[column++] = factor;
  };
  Index first_target = 0;
  for (Index feature = 0; feature < all_.width(); ++feature) {
    if (all_.feature(feature).categorical) {
      const Preprocessing::OneHot& one_hot = encodings_.one_hot(split, feature);
      for (const Index slot : sources_[feature].slots_by_column) {
        const Index target = column_of(one_hot, slot);
        add(target < 0 ? -1 : first_target + target, 0, 1);
      }
      first_target += one_hot.width;
    } else {
      const double factor = scaling[feature].must_be_zeroed ? 0 : 1 / scaling[feature].scale;
      add(first_target, scaling[feature].offset, factor);
      if (marks_gaps(feature))
        add(first_target, 0, factor * (encodings_.fill(split, feature) - encodings_.fill(0, feature)));
      ++first_target;
    }
  }
}

}  // namespace foldwise
