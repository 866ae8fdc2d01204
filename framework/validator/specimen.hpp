// Rows for a component to be tried on.
#pragma once

#include <foldwise/model.hpp>

#include "validator/excerpt.hpp"

namespace foldwise {

class Instance;
struct Side;

/// Describes one column of a specimen.
struct Heading {
  std::string name;
  std::string source;
  Index kind = FW_COLUMN_NUMERIC;
  Index level_count = 0;
};

/// Texts, and the array of C pointers through which a component reads them.
class TextCells {
 public:
  TextCells() = default;
  explicit TextCells(std::vector<std::string> texts);
  TextCells(const TextCells& other) : TextCells(other.texts_) {}
  TextCells& operator=(const TextCells& other) { return *this = TextCells(other); }
  TextCells(TextCells&&) = default;
  TextCells& operator=(TextCells&&) = default;

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] const char* const* pointers() const { return texts_.empty() ? nullptr : pointers_.data(); }
  /// Overwrites every text in place, to expose a component that kept a pointer to it.
  void overwrite();

  bool operator==(const TextCells& other) const { return texts_ == other.texts_; }

 private:
  std::vector<std::string> texts_;
  std::vector<const char*> pointers_;
};

struct Specimen {
  /// Correlated features, and a target that depends on them, with noise. Classes are named a, b, c...
  Specimen(Index row_count, Index column_count, Index classes, std::uint64_t seed = 1);
  /// Without the groups and times, which only some components take.
  explicit Specimen(const Excerpt& excerpt);

  std::vector<double> features;
  TextCells texts;  ///< In place of the features, for a step on text.
  std::vector<double> targets;
  std::vector<double> weights;
  Indices groups;
  std::vector<double> times;
  std::vector<double> side_values;  ///< Row after row.
  Index columns;
  Index class_count;
  bool made_up = true;
  std::shared_ptr<const Instance> loss;  ///< For a model's fit to see; or null.

  [[nodiscard]] Matrix matrix() const;
  [[nodiscard]] Rows rows() const;
  [[nodiscard]] TrainingSet training(Outputs outputs) const;
  [[nodiscard]] Specimen subset(std::span<const Index> positions) const;

  /// Made-up groups and times, shuffled so that a splitter cannot respect them by accident. Some times are equal. The
  /// rows of a group share their side values, as the visits to one site share its coordinates.
  void add_groups();
  void add_times();
  /// 0.5, 1.5 and 2.5 in turn.
  void add_weights();

  /// Inserts a side column before the existing ones.
  void add_side(const Side& side, std::span<const double> cells);
  /// Takes the side columns of `other`, whose rows are repeated as often as needed.
  void copy_sides(const Specimen& other);

  /// Sets each cell of a column from its row and its present value.
  void set_column(Index column, const std::function<double(Index row, double value)>& cell);

  [[nodiscard]] const std::vector<Heading>& headings() const;
  /// Also sets the number of columns. The caller must set their cells.
  void set_headings(std::vector<Heading> headings);
  /// Declares that a column holds codes below `level_count`. The caller must set its cells.
  void declare_category(Index column, Index level_count);

  /// Made-up predictions for those rows: noisy, better than chance, and with labels, scores and probabilities that
  /// agree. For a user's targets, the numbers stay within the targets' range.
  [[nodiscard]] PredictionStore predictions(std::span<const Index> positions, std::uint64_t seed) const;

  bool operator==(const Specimen&) const = default;

 private:
  struct Names;
  struct Sides;

  [[nodiscard]] Matrix::Sides sides() const;

  std::shared_ptr<const Names> names_;
  std::shared_ptr<const Sides> sides_;
};

/// Changes a specimen of four columns. `is_test` lets the test rows have something that the training rows lack.
using Alteration = std::function<void(Specimen& specimen, bool is_test)>;

/// The summary of standardized, unweighted data of that shape.
DataSummary summary_of(Index rows, Index columns, Index class_count);

/// The numbers of classes to try for the declared tasks: 0 for regression, 2 for binary and 3 for multiclass. It is {2}
/// if none is declared, and {0} for a step on the target.
Indices class_counts_of(const Description& description);

}  // namespace foldwise
