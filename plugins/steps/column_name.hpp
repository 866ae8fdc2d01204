#pragma once

#include <foldwise/transform.hpp>

namespace foldwise::steps {

/// What a step remembers of a column that it was given, so as to name the columns that it makes from it.
struct ColumnName {
  std::string name{};
  std::string source{};

  static ColumnName of(const TrainingSet& training, Index column) {
    return {training.columns[column]->name, training.source(column)};
  }

  /// A new column such as "when:month".
  [[nodiscard]] NewColumn part(std::string_view what) const { return {name + ':' + std::string(what), source}; }

  void save(ByteWriter& state) const {
    state.write(name);
    state.write(source);
  }

  static ColumnName load(ByteReader& state) { return {state.read_text(), state.read_text()}; }
};

/// For a step that learns about each column by itself: one T::load for each column, which must use up the state.
template <class T>
std::vector<T> load_each_column(ByteReader& state, Index column_count) {
  std::vector<T> all;
  while (std::ssize(all) < column_count) all.push_back(T::load(state));
  ByteReader::require(state.remaining() == 0);
  return all;
}

}  // namespace foldwise::steps
