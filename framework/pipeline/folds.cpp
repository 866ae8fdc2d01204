#include "pipeline/folds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "pipeline/shared_columns.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// One call of fit_folds.
class FoldsRun {
 public:
  FoldsRun(const Data& data, std::span<const Index> rows, const Splits& splits, const PipelineOptions& options)
      : all_(data, rows),
        subset_(data.rows(), rows),
        splits_(splits),
        options_(options),
        encodings_(all_, splits_),
        scaling_(all_, splits_, encodings_, options.scale) {}

  void run(std::span<const ModelHandle> models, Outputs outputs, const CellSink& cells, const Context& context) const {
    const Job job{models, outputs, cells, context};
    const std::vector<Indices> groups = encodings_.groups();
    if (groups.size() > 1 && merges_columns(models.front().instance().component())) {
      // Splits may pool different rare levels of a category, so the shared matrix can be far wider than any split's.
      const SharedColumns shared(all_, encodings_);
      if (shared.width() <= 3 * Encoder(all_.features, encodings_.unscaled(0)).width())
        return serve_by_merging(shared, job);
    }
    // The shortcut costs as much as two or three ordinary fits, so the splits of a small group are left to those.
    for (const Indices& group : groups) {
      if (groups.size() == 1 || group.size() > 3) serve_by_scaling(group, job);
    }
  }

 private:
  struct Job {
    std::span<const ModelHandle> models;
    Outputs outputs;
    const CellSink& cells;
    const Context& context;
  };

  [[nodiscard]] TrainingSet training_set(Matrix features, std::span<const Column* const> columns,
                                         Outputs outputs) const {
    features.sides = subset_.view().sides;
    return {features, subset_.view(), columns, outputs, options_.loss};
  }

  void serve_by_merging(const SharedColumns& shared, const Job& job) const {
    const EncodedRows encoded = shared.encode();
    const std::vector<const Column*> columns = shared.columns();
    const auto merging = [&](Index split, const Folds::Merging& written) {
      if (split < 0 || split >= std::ssize(splits_))
        throw Failure("its shortcut asked for a split that does not exist");
      shared.write_merging(split, scaling_.of(split), written);
    };
    ModelHandle::folds(job.models, {training_set(encoded.matrix, columns, job.outputs), splits_, {}, merging},
                       job.cells, job.context);
  }

  [[nodiscard]] EncodedRows encode(const Encoder& encoder) const {
    const bool is_unchanged =
        std::ranges::none_of(*all_.features, [](const Feature& one) { return one.categorical || one.has_gaps; });
    if (is_unchanged && all_.has_consecutive_rows())
      return {all_.cells.matrix().slice(all_.rows.front(), all_.row_count())};
    return encoder.encode(all_.cells, all_.rows);
  }

  /// Writes the scaling of each column. Returns false if the split needs a pipeline of its own after all.
  bool write_scaling(Index split, std::span<double> offsets, std::span<double> scales) const {
    const std::vector<FoldScaling::OfFeature> features = scaling_.of(split);
    Index column = 0;
    for (Index feature = 0; feature < all_.width(); ++feature) {
      const Index width = all_.feature(feature).categorical ? encodings_.one_hot(split, feature).width : 1;
      std::ranges::fill(offsets.subspan(column, width), features[feature].offset);
      std::ranges::fill(scales.subspan(column, width), features[feature].scale);
      column += width;
    }
    return std::ranges::none_of(features, &FoldScaling::OfFeature::must_be_zeroed);
  }

  /// Runs the shortcut on the splits in `numbers`, whose columns differ only in their scaling. The model sees them
  /// numbered from 0.
  void serve_by_scaling(const Indices& numbers, const Job& job) const {
    const Encoder encoder(all_.features, encodings_.unscaled(numbers.front()));
    const EncodedRows encoded = encode(encoder);
    enum class Scaling : char { unknown, suffices, falls_short };
    std::vector<std::atomic<Scaling>> scalings(numbers.size());
    const auto scaling = [&](Index split, std::span<double> offsets, std::span<double> scales) {
      scalings.at(split) = write_scaling(numbers.at(split), offsets, scales) ? Scaling::suffices : Scaling::falls_short;
    };
    // An index out of range is passed on as -1, for `job.cells` to refuse.
    const CellSink renumbered = [&](Index setting, Index split, const Predictions& predictions) {
      if (split < 0 || split >= std::ssize(numbers)) return job.cells(setting, -1, predictions);
      if (scalings[split] == Scaling::unknown) {
        std::vector<double> unused(encoder.width());
        scaling(split, unused, unused);
      }
      if (scalings[split] == Scaling::suffices) job.cells(setting, numbers[split], predictions);
    };
    // Many splits can take more memory than the data, so they are not copied if the group has them all.
    const Splits some = numbers.size() < splits_.size() ? gather<Split>(splits_, numbers) : Splits();
    ModelHandle::folds(
        job.models,
        {training_set(encoded.matrix, encoder.columns(), job.outputs), some.empty() ? splits_ : some, scaling},
        renumbered, job.context);
  }

  Frame all_;
  RowSubset subset_;
  const Splits& splits_;
  const PipelineOptions& options_;
  FoldEncodings encodings_;
  FoldScaling scaling_;
};

}  // namespace

bool may_share_folds(const Data& data, const Component& model, std::span<const Split* const> splits) {
  const auto needs_fill = [](const Feature& one) { return one.has_gaps && !one.categorical; };
  const auto is_served = [](const Split* split) { return !split->training && !split->test.empty(); };
  return !intake_of(model.description()).any() && !data.features.is_sparse() &&
         std::ranges::all_of(splits, is_served) &&
         (merges_columns(model) || splits.front()->test.size() == 1 ||
          std::ranges::none_of(data.schema.features, needs_fill));
}

void fit_folds(const Data& data, std::span<const Index> rows, std::span<const Split* const> splits,
               const PipelineOptions& options, std::span<const ModelHandle> models, Outputs outputs,
               const CellSink& cells, const Context& context) {
  Splits copies;
  copies.reserve(splits.size());
  for (const Split* split : splits) copies.push_back(*split);
  FoldsRun(data, rows, copies, options).run(models, outputs, cells, context);
}

std::string obstacle_to_folds(const Data& data) {
  for (const Feature& feature : data.schema.features) {
    if (feature.has_gaps && !feature.categorical) return in_quotes(feature.name) + " has missing values";
    if (std::ssize(feature.levels) + (feature.has_gaps ? 1 : 0) > most_levels)
      return fmt::format("{} has more than {} levels", in_quotes(feature.name), most_levels);
  }
  return {};
}

}  // namespace foldwise
