#include "pipeline/folds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "pipeline/fold_matrix.hpp"
#include "text/words.hpp"

namespace foldwise {

bool may_share_folds(const Data& data, Intake intake) {
  const auto& features = data.schema.features;
  return !intake.any() && !data.features.is_sparse() &&
         std::none_of(features.begin(), features.end(),
                      [](const Feature& one) { return one.has_gaps && !one.categorical; });
}

void fit_folds(const Data& data, std::span<const Index> rows, std::span<const Split* const> splits,
               const PipelineOptions& options, std::span<const ModelHandle> models, Outputs outputs,
               const CellSink& cells, const Context& context) {
  const FoldMatrix matrix(data, rows, options.scale);
  Indices numbers;
  Splits served;
  for (Index split = 0; split < std::ssize(splits); ++split) {
    if (!matrix.serves(*splits[split])) continue;
    numbers.push_back(split);
    served.push_back(*splits[split]);
  }
  if (served.empty()) return;
  const RowSubset subset(data.rows(), rows);
  enum class Scaling : char { unknown, suffices, falls_short };
  std::vector<std::atomic<Scaling>> scalings(served.size());
  const auto scaling = [&](Index split, std::span<double> offsets, std::span<double> scales) {
    scalings.at(split) = matrix.scaling(served.at(split), offsets, scales) ? Scaling::suffices : Scaling::falls_short;
  };
  // The model knows the served splits as 0, 1... A number that is none of them is passed on as -1.
  const CellSink renumbered = [&](Index setting, Index split, const Predictions& predictions) {
    if (split < 0 || split >= std::ssize(numbers)) return cells(setting, -1, predictions);
    if (scalings[split] == Scaling::unknown) {
      std::vector<double> unused(2 * matrix.columns().size());
      scaling(split, std::span(unused).first(unused.size() / 2), std::span(unused).last(unused.size() / 2));
    }
    if (scalings[split] == Scaling::suffices) cells(setting, numbers[split], predictions);
  };
  Matrix features = matrix.matrix();
  features.sides = subset.view().sides;
  ModelHandle::folds(models, {{features, subset.view(), matrix.columns(), outputs, options.loss}, served, scaling},
                     renumbered, context);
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
