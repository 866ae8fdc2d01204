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

/// Texts, with the array of pointers in which they travel.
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
  /// Changes every letter, in the memory where it lies.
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

  /// Made up, and in no order that a splitter could follow by accident. Some times are equal. The rows of a group
  /// share their side values, as the visits to one site share its place.
  void add_groups();
  void add_times();
  /// 0.5, 1.5 and 2.5 in turn.
  void add_weights();

  /// Puts a side column in front of those that it has.
  void add_side(const Side& side, std::span<const double> cells);
  /// Takes the side columns of `other`, whose rows are repeated as often as needed.
  void copy_sides(const Specimen& other);

  /// Sets each cell of a column from its row and its present value.
  void set_column(Index column, const std::function<double(Index row, double value)>& cell);

  [[nodiscard]] const std::vector<Heading>& headings() const;
  /// This also sets the number of columns. Their cells are the caller's to set.
  void set_headings(std::vector<Heading> headings);
  /// Declares that a column holds codes below `level_count`. Its cells are the caller's to set.
  void declare_category(Index column, Index level_count);

  /// Consistent in every output, and right more often than not. For real targets, numbers stay within their span.
  [[nodiscard]] PredictionStore predictions(std::span<const Index> positions, std::uint64_t seed) const;

  bool operator==(const Specimen&) const = default;

 private:
  struct Names;
  struct Sides;

  [[nodiscard]] Matrix::Sides sides() const;

  std::shared_ptr<const Names> names_;
  std::shared_ptr<const Sides> sides_;
};

/// Changes made-up rows of four columns. The test rows are told apart so that they can have what training lacks.
using Alteration = std::function<void(Specimen& specimen, bool is_test)>;

/// Of rows of that shape, scaled and without weights.
DataSummary summary_of(Index rows, Index columns, Index class_count);

/// 0, 2 and 3: those of them that the component declares, or 2 if it declares none. A step on the target has only 0.
Indices class_counts_of(const Description& description);

}  // namespace foldwise
