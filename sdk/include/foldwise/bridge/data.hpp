// Plain data, between its C and its C++ form. A C form points into the C++ value that it was made from.
#pragma once

#include <foldwise/abi/criterion.h>
#include <foldwise/abi/splitter.h>

#include <foldwise/bridge/status.hpp>
#include <foldwise/named_numbers.hpp>
#include <foldwise/predictions.hpp>
#include <foldwise/rows.hpp>
#include <foldwise/split.hpp>

namespace foldwise::bridge {

template <class T>
std::span<T> span_of(T* data, Index count) {
  return {data, data == nullptr ? 0 : static_cast<std::size_t>(count)};
}

template <class T>
T* or_null(std::span<T> values) {
  return values.empty() ? nullptr : values.data();
}

inline std::string or_empty(const char* text) { return text == nullptr ? "" : text; }
inline const char* or_null(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

/// Growable structs, as the array of pointers in which they travel.
template <class Struct>
class PointerArray {
 public:
  template <class Items, class Convert>
  PointerArray(const Items& items, const Convert& convert) {
    structs_.reserve(items.size());
    pointers_.reserve(items.size());
    for (const auto& item : items) pointers_.push_back(&structs_.emplace_back(convert(item)));
  }
  PointerArray(const PointerArray&) = delete;
  PointerArray& operator=(const PointerArray&) = delete;

  [[nodiscard]] const Struct* const* data() const { return pointers_.data(); }
  [[nodiscard]] Index count() const { return std::ssize(pointers_); }

 private:
  std::vector<Struct> structs_;
  std::vector<const Struct*> pointers_;
};

inline SideColumns from_c(const fw_sides& sides) { return {span_of(sides.columns, sides.count), sides.values}; }
inline fw_sides to_c(const SideColumns& sides) { return {sides.columns.data(), sides.count(), sides.values}; }

inline Matrix from_c(const fw_matrix& matrix) {
  if (!FW_HAS(&matrix, fw_matrix, sides)) return {matrix.values, matrix.rows, matrix.columns};
  return {matrix.values, matrix.rows, matrix.columns, matrix.sparse, matrix.texts, from_c(matrix.sides)};
}

inline fw_matrix to_c(const Matrix& matrix) {
  return {sizeof(fw_matrix), matrix.values, matrix.rows,       matrix.columns,
          matrix.sparse,     matrix.texts,  to_c(matrix.sides)};
}

inline Rows from_c(const fw_rows& rows) {
  return {span_of(rows.targets, rows.count),
          span_of(rows.weights, rows.count),
          span_of(rows.ids, rows.count),
          span_of(rows.groups, rows.count),
          span_of(rows.times, rows.count),
          span_of(rows.class_names, rows.class_count),
          FW_HAS(&rows, fw_rows, sides) ? from_c(rows.sides) : SideColumns{}};
}

inline fw_rows to_c(const Rows& rows) {
  return {sizeof(fw_rows),      rows.count(),        rows.targets.data(), or_null(rows.weights),   or_null(rows.ids),
          or_null(rows.groups), or_null(rows.times), rows.class_count(),  rows.class_names.data(), to_c(rows.sides)};
}

inline Outputs outputs_from_c(std::uint64_t bits) {
  return {(bits & FW_OUTPUT_SCORES) != 0, (bits & FW_OUTPUT_PROBABILITIES) != 0, (bits & FW_OUTPUT_FACTS) != 0};
}

inline std::uint64_t to_c(Outputs outputs) {
  return (outputs.scores ? FW_OUTPUT_SCORES : 0) | (outputs.probabilities ? FW_OUTPUT_PROBABILITIES : 0) |
         (outputs.facts ? FW_OUTPUT_FACTS : 0);
}

template <class Number = const double>
PredictionArrays<Number> from_c(const fw_predictions& arrays) {
  return {arrays.class_count, span_of(arrays.values, arrays.count),
          span_of(arrays.scores, arrays.count * scores_per_row(arrays.class_count)),
          span_of(arrays.probabilities, arrays.count * arrays.class_count)};
}

template <class Number>
fw_predictions to_c(const PredictionArrays<Number>& arrays) {
  const auto array = [](std::span<Number> values) { return const_cast<double*>(or_null(values)); };
  return {sizeof(fw_predictions), arrays.count(),       arrays.class_count,
          array(arrays.values),   array(arrays.scores), array(arrays.probabilities)};
}

inline Split from_c(const fw_split& split) {
  Split copy{.test = Indices(split.test, split.test + split.test_count),
             .tag = split.tag,
             .stratified = (split.flags & FW_SPLIT_STRATIFIED) != 0,
             .auxiliary = (split.flags & FW_SPLIT_AUXILIARY) != 0};
  if ((split.flags & FW_SPLIT_COMPLEMENT) == 0) {
    copy.training.emplace(split.training, split.training + split.training_count);
  }
  return copy;
}

inline fw_split to_c(const Split& split) {
  return {sizeof(fw_split),
          (split.training ? 0 : FW_SPLIT_COMPLEMENT) | (split.stratified ? FW_SPLIT_STRATIFIED : 0) |
              (split.auxiliary ? FW_SPLIT_AUXILIARY : 0),
          split.tag,
          split.test.data(),
          std::ssize(split.test),
          split.training ? split.training->data() : nullptr,
          split.training ? std::ssize(*split.training) : 0};
}

inline Splits from_c(const fw_split* const* splits, Index count) {
  Splits copies;
  copies.reserve(count);
  for (const fw_split* split : span_of(splits, count)) copies.push_back(from_c(*split));
  return copies;
}

inline NamedNumbers from_c(const fw_facts& facts) {
  NamedNumbers numbers;
  for (Index index = 0; index < facts.count; ++index) numbers.emplace_back(facts.names[index], facts.values[index]);
  return numbers;
}

class FactArrays {
 public:
  explicit FactArrays(const NamedNumbers& numbers) {
    for (const auto& [name, value] : numbers) {
      names_.push_back(name.c_str());
      values_.push_back(value);
    }
  }

  [[nodiscard]] fw_facts view() const { return {sizeof(fw_facts), names_.data(), values_.data(), std::ssize(names_)}; }

 private:
  std::vector<const char*> names_;
  std::vector<double> values_;
};

inline void put_all(const fw_context* context, const fw_split_sink& sink, const Splits& splits) {
  for (const Split& split : splits) {
    const fw_split view = to_c(split);
    check(context, sink.put(sink.self, &view));
  }
}

inline void put_all(const fw_context* context, const fw_number_sink& sink, const NamedNumbers& numbers) {
  for (const auto& [name, value] : numbers) check(context, sink.put(sink.self, name.c_str(), value));
}

/// The splits that `call` puts into the sink that it is given.
template <class Call>
Splits collect_splits(const fw_context* context, const Call& call) {
  Splits splits;
  Callback keep(context, [&](const fw_split* split) { splits.push_back(from_c(*split)); });
  const auto sink = keep.template as<fw_split_sink>();
  check(context, call(&sink));
  return splits;
}

}  // namespace foldwise::bridge
