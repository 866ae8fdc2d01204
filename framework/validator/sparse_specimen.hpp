// The same rows in their dense and their compressed form, for the models and steps that take both.
#pragma once

#include "validator/subject.hpp"

namespace foldwise {

/// Sparse rows that use every freedom of fw_sparse: they are stored in a shuffled order with unused entries between
/// them, two rows share their entries, one has none, and a stored value may be 0.
class SparseSpecimen {
 public:
  /// Most cells of `numbers` become 0, and so does all of its last column. With `scaled`, the columns then get offsets
  /// and factors.
  SparseSpecimen(Specimen numbers, bool scaled);

  [[nodiscard]] const Specimen& dense() const { return dense_; }
  [[nodiscard]] Matrix matrix() const;
  [[nodiscard]] TrainingSet training(Outputs outputs) const;

 private:
  void store_row(Index row);

  Specimen dense_;
  Indices starts_;
  Indices ends_;
  std::vector<std::int32_t> columns_;
  std::vector<double> values_;
  std::vector<double> offsets_;
  std::vector<double> factors_;
};

using SparseCase = std::function<void(std::span<const Instance> instances, const SparseSpecimen& training,
                                      const SparseSpecimen& test)>;

/// For each task that the subject declares, calls `body` twice with the settings that take sparse rows. The first call
/// has plain rows. The second has offsets, factors and, if the subject takes them, weights. Throws Skip if no setting
/// takes sparse rows.
void for_each_sparse_case(const Subject& given, const SparseCase& body);

}  // namespace foldwise
