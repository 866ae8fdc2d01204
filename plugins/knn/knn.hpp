#pragma once

#include <foldwise/model.hpp>
#include <optional>

#include "../numerics/simd.hpp"

namespace foldwise::knn {

/// `knn`: the weighted mean or vote of the k training rows that are nearest in Euclidean distance, found exactly.
class Knn final : public Model {
 public:
  /// Version 2 adds the prior.
  static constexpr Index state_version = 2;

  static Description describe();
  static std::vector<double> search(std::string_view parameter, const DataSummary& data);
  explicit Knn(const Setting& setting);
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& saved, const Context& context) const override;
  [[nodiscard]] Index oldest_state_version() const noexcept { return prior_ > 0 ? 2 : 1; }

  /// Searches once, for the largest k, and answers every smaller k from the same neighbours.
  static void path(std::span<const Knn* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& put, const Context& context);

  static double seconds(std::span<const Knn* const> models, const fw_fit_size& size) noexcept;

 private:
  [[nodiscard]] Index k_for(const Rows& rows) const;

  std::optional<Index> k_;
  double prior_;
};

}  // namespace foldwise::knn
