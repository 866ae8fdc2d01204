#include <foldwise/abi/shortcuts.h>

#include <algorithm>

#include "pipeline/intake.hpp"
#include "pipeline/moments.hpp"
#include "validator/model_trials.hpp"

namespace foldwise {
namespace {

/// Runs `body` for each task, with and without weights, on all the settings at once.
void for_each_shortcut_case(const Subject& subject, const char* extension,
                            const std::function<void(std::span<const ModelHandle>, const Specimen&, Outputs)>& body) {
  if (!subject.component.offers(extension)) throw Skip{"it does not offer this shortcut"};
  for (Specimen& specimen : subject.specimens()) {
    // The entries of a portfolio differ in many parameters, and a shortcut must keep them all apart.
    const std::vector<Instance> instances =
        subject.instances(specimen, subject.component.offers(FW_MODEL_PORTFOLIO) ? 8 : 2);
    const std::vector<ModelHandle> models(instances.begin(), instances.end());
    const Outputs outputs = shortcut_outputs(subject.component, specimen);
    body(models, specimen, outputs);
    specimen.add_weights();
    if (subject.component.has(can::weights)) body(models, specimen, outputs);
  }
}

/// The preprocessing of one split, as `folds` is told of it. The columns are standardized on the split's training rows.
/// With `merges`, the last column is then added to the first, with a factor that differs from split to split.
struct MadeUpMerging {
  MadeUpMerging(const Specimen& specimen, const Splits& splits, Index split, bool merges)
      : targets(first_indices(specimen.columns)), offsets(specimen.columns), scales(specimen.columns) {
    const Moments moments(specimen.matrix(), splits.at(split).training_rows(specimen.matrix().rows), offsets);
    for (Index column = 0; column < specimen.columns; ++column)
      std::tie(offsets[column], scales[column]) = moments.scaling(Scale::standard, column);
    if (!merges || specimen.columns < 2) return;
    targets.back() = 0;
    scales.back() *= static_cast<double>(split + 1);
  }

  [[nodiscard]] Specimen applied_to(const Specimen& shared) const {
    Specimen own = shared;
    own.set_headings({shared.headings().begin(), shared.headings().begin() + std::ranges::max(targets) + 1});
    own.features.assign(shared.matrix().rows * own.columns, 0);
    for (Index at = 0; at < std::ssize(shared.features); ++at) {
      const Index column = at % shared.columns;
      own.features[at / shared.columns * own.columns + targets[column]] +=
          (shared.features[at] - offsets[column]) / scales[column];
    }
    return own;
  }

  Indices targets;  ///< The column that each one is added to.
  std::vector<double> offsets;
  std::vector<double> scales;
};

void check_folds_once(const Subject& subject, std::span<const ModelHandle> models, const Specimen& specimen,
                      Outputs outputs, bool merges) {
  const Call call(subject.services);
  Splits splits = call.context().split("", 1, specimen.rows());
  splits.push_back({{3}});
  Folds folds{specimen.training(outputs), splits};
  if (merges) {
    folds.merging = [&](Index split, const Folds::Merging& merging) {
      const MadeUpMerging made(specimen, splits, split, true);
      std::ranges::copy(made.targets, merging.targets.begin());
      std::ranges::copy(made.offsets, merging.offsets.begin());
      std::ranges::transform(made.scales, merging.factors.begin(), [](double scale) { return 1 / scale; });
    };
  } else {
    folds.scaling = [&](Index split, std::span<double> offsets, std::span<double> scales) {
      const MadeUpMerging made(specimen, splits, split, false);
      std::ranges::copy(made.offsets, offsets.begin());
      std::ranges::copy(made.scales, scales.begin());
    };
  }
  ShortcutCells cells(models.size() * splits.size());
  ModelHandle::folds(models, folds, keep_in(cells, std::ssize(models)), call);

  for (Index cell = 0; cell < std::ssize(cells); ++cell) {
    if (!cells[cell]) continue;
    const Index split = cell / std::ssize(models);
    const Specimen own = MadeUpMerging(specimen, splits, split, merges).applied_to(specimen);
    expect_plain_answer(subject, *cells[cell],
                        fit_and_predict(models[cell % models.size()].instance(),
                                        own.subset(splits[split].training_rows(own.matrix().rows)),
                                        own.subset(splits[split].test), outputs, call));
  }
}

}  // namespace

void check_path(const Subject& subject) {
  for_each_shortcut_case(subject, FW_MODEL_PATH,
                         [&](std::span<const ModelHandle> models, const Specimen& specimen, Outputs outputs) {
                           expect_plain_path(subject, models, specimen, fresh_rows(specimen), outputs);
                         });
}

void check_folds(const Subject& subject) {
  if (subject.component.offers(FW_MODEL_FOLDS) && intake_of(subject.component.description()).any())
    throw Skip{"the host never calls it on a model that takes its rows as they are"};
  for_each_shortcut_case(subject, FW_MODEL_FOLDS,
                         [&](std::span<const ModelHandle> models, const Specimen& specimen, Outputs outputs) {
                           check_folds_once(subject, models, specimen, outputs, false);
                           if (merges_columns(subject.component))
                             check_folds_once(subject, models, specimen, outputs, true);
                         });
}

}  // namespace foldwise
