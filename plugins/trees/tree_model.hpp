#pragma once

#include <algorithm>

#include "binned_table.hpp"
#include "ensemble.hpp"
#include "seconds.hpp"

namespace foldwise::trees {

/// What `tree`, `forest` and `boost` have in common. A setting is its `Options` and a size, which is the parameter
/// `trees`. Each kind of options has an overload of `grow`. The fit of a smaller size is a prefix of that of a larger.
template <class Derived, class Options>
class TreeModel : public Model {
 public:
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const final {
    const BinnedTable table(training, context);
    return std::make_unique<Ensemble>(grow(options_, std::span(&size_, 1), training, table, context).ensemble);
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& saved, const Context& /*context*/) const final {
    return std::make_unique<Ensemble>(Ensemble::read(saved));
  }

  /// Bins the rows once, and fits once for all the settings that differ only in their size.
  static void path(std::span<const Derived* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& put, const Context& context) {
    const BinnedTable table(training, context);
    const std::vector<Indices> families = families_of(models);
    context.parallel_for(std::ssize(families), [&](Index family) {
      const Indices& settings = families[family];
      Indices sizes;
      for (const Index setting : settings) sizes.push_back(models[setting]->size_);
      const Growth growth = grow(models[settings[0]]->options_, sizes, training, table, context);
      Ensemble::Stages stages(growth.ensemble, test);
      PredictionStore cell = PredictionStore::with_room(test.rows, training.rows.class_count(), training.outputs);
      for (std::size_t stage = 0; stage < settings.size(); ++stage) {
        stages.predict(growth.tree_counts[stage], cell.buffers(), context);
        put(settings[stage], 0, cell.view());
      }
    });
  }

  /// Of the settings that share a fit, only the largest counts.
  static double seconds(std::span<const Derived* const> models, const fw_fit_size& size) noexcept {
    const numerics::Work work(size);
    double total = seconds_to_bin(work);
    for (const Derived* model : models) {
      const auto is_larger = [&](const Derived* other) {
        return other->options_ == model->options_ && other->size_ > model->size_;
      };
      if (std::none_of(models.begin(), models.end(), is_larger))
        total += static_cast<double>(model->size_) * seconds_of_one(model->options_, work);
    }
    return total;
  }

  /// A byte for each cell, and the arrays that have an entry for each row.
  [[nodiscard]] double cache_bytes(Index rows, Index columns) const noexcept {
    constexpr double bytes_per_row = 40;
    return static_cast<double>(rows) * (static_cast<double>(columns) + bytes_per_row);
  }

 protected:
  TreeModel(const Options& options, Index size) : options_(options), size_(size) {}

 private:
  /// The positions of the models, grouped by their options, and by ascending size within each group.
  static std::vector<Indices> families_of(std::span<const Derived* const> models) {
    Indices settings = first_indices(std::ssize(models));
    std::stable_sort(settings.begin(), settings.end(),
                     [&](Index a, Index b) { return models[a]->size_ < models[b]->size_; });
    std::vector<Indices> families;
    for (const Index setting : settings) {
      const auto same = [&](const Indices& family) { return models[family[0]]->options_ == models[setting]->options_; };
      const auto family = std::find_if(families.begin(), families.end(), same);
      (family != families.end() ? *family : families.emplace_back()).push_back(setting);
    }
    return families;
  }

  Options options_;
  Index size_;
};

}  // namespace foldwise::trees
