#pragma once

#include <foldwise/abi/generator.h>

#include <foldwise/context.hpp>
#include <foldwise/description.hpp>

namespace foldwise {

struct Shape {
  Index column_count = 0;
  Index class_count = 0;  ///< 0 for numbers.

  /// How many numbers Generator::truth writes for a row.
  [[nodiscard]] Index truth_width() const { return class_count == 0 ? 2 : class_count; }
};

/// Each array is empty or has one entry for each row. abi/generator.h says what they may hold.
struct DrawnRoles {
  std::vector<double> weights{};
  Indices groups{};
  std::vector<double> times{};
};

/// Draws rows from a distribution whose truth it knows. The distribution depends on the setting alone.
///
/// If the rows of a training set are weighted, grouped or in time order, add this public member, which the SDK finds by
/// itself. `draw` and `truth` then describe the new rows on which a fit is judged.
///
///     DrawnRoles draw_set(std::span<double> features, std::span<double> targets, const Context&) const;
class Generator {
 public:
  static constexpr const char* kind = "generator";

  virtual ~Generator() = default;

  [[nodiscard]] virtual Shape shape() const = 0;

  /// Fills as many independent rows as there are targets, from the context's seed.
  virtual void draw(std::span<double> features, std::span<double> targets, const Context& context) const = 0;

  /// For each row: E(y|x) and Var(y|x), or the probability of each class.
  virtual void truth(const Matrix& features, std::span<double> truth, const Context& context) const = 0;
};

}  // namespace foldwise
