// The same rows in their dense and their compressed form, for the models and steps that take both.
#pragma once

#include "validator/subject.hpp"

namespace foldwise {

/// Uses all the freedom that fw_sparse gives the host: the rows lie in a shuffled order with unused entries between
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

/// Calls `body` with the settings that take sparse rows, for each task: once with plain rows, and once with offsets,
/// factors and, if the subject takes them, weights. Throws Skip if there is no such setting.
void for_each_sparse_case(const Subject& given, const SparseCase& body);

}  // namespace foldwise
