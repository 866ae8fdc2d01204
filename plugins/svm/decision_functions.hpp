#pragma once

#include <variant>

#include "expansions.hpp"
#include "hyperplanes.hpp"

namespace foldwise::svm {

/// The functions of some machines: expansions if they were trained on dense rows, and hyperplanes if on sparse ones.
/// Either form takes both kinds of rows.
struct DecisionFunctions {
  std::variant<Expansions, Hyperplanes> form{};

  [[nodiscard]] Index count() const {
    return std::visit([](const auto& all) { return std::ssize(all.functions); }, form);
  }

  /// A row for each row of `features`, and a column for each function.
  [[nodiscard]] RowMajorMatrix evaluate(const Matrix& features, const Context& context) const {
    return std::visit([&](const auto& all) { return all.evaluate(features, context); }, form);
  }

  void save(ByteWriter& state) const {
    std::visit([&](const auto& all) { all.save(state); }, form);
  }

  static DecisionFunctions read(ByteReader& state, Index columns, Index function_count) {
    ByteReader ahead = state;
    if (ahead.read<std::int32_t>() == Hyperplanes::tag) return {Hyperplanes::read(state, columns, function_count)};
    return {Expansions::read(state, columns, function_count)};
  }
};

}  // namespace foldwise::svm
