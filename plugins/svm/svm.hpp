#pragma once

#include <algorithm>
#include <foldwise/model.hpp>
#include <optional>

#include "kernel_choice.hpp"
#include "training.hpp"

namespace foldwise::svm {

/// `svm`: the support vector machine. It minimizes |w|^2 / 2 + C times the summed hinge loss or, for numbers, the
/// summed epsilon-insensitive loss. Kernels and units are those of LIBSVM (Chang and Lin 2011). The dual problem that
/// is solved is in dual.hpp.
class Svm final : public Model {
 public:
  static Description describe();
  static std::vector<double> search(std::string_view parameter, const DataSummary& data);
  explicit Svm(const Setting& setting);
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;

  [[nodiscard]] bool takes_sparse() const noexcept { return kernel_.family() == Family::linear; }

  /// One kernel matrix, and the table that it is computed from, as far as `cache` allows.
  [[nodiscard]] double cache_bytes(Index rows, Index /*columns*/) const noexcept {
    return std::min(cache_bytes_, 2 * sizeof(float) * static_cast<double>(rows) * static_cast<double>(rows));
  }

  /// Trains all the settings of each kernel family together; see training.hpp.
  static void path(std::span<const Svm* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& put, const Context& context);

  static double seconds(std::span<const Svm* const> models, const fw_fit_size& size) noexcept;

 private:
  /// The positions of the models that can be trained together: they share a kernel family and their calibration folds.
  static std::vector<Indices> groups_of(std::span<const Svm* const> models);
  [[nodiscard]] Options options_for(const TrainingSet& training) const;

  KernelChoice kernel_;
  std::optional<double> cost_;
  std::optional<double> epsilon_;
  double tolerance_;
  double cache_bytes_;
  Index calibration_rows_ = Options::all_rows;
};

}  // namespace foldwise::svm
