#pragma once

#include <foldwise/rows.hpp>
#include <type_traits>

namespace foldwise {

/// Borrowed numbers of any arithmetic type, a fixed number of bytes apart. NaN is a missing value.
struct NumberView {
  /// In the order of the FW_NUMBER constants.
  enum class Type { float64, float32, int8, int16, int32, int64, uint8, uint16, uint32, uint64 };

  NumberView(const void* start, Type of_each, Index bytes_apart) : first(start), type(of_each), stride(bytes_apart) {}
  template <class T>
  NumberView(const T* start, Index entries_apart = 1)
      : NumberView(start, type_of<T>(), entries_apart * static_cast<Index>(sizeof(T))) {}

  template <class T>
  static constexpr Type type_of() {
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8);
    if (std::is_floating_point_v<T>) return sizeof(T) == 8 ? Type::float64 : Type::float32;
    const int step = sizeof(T) == 8 ? 3 : static_cast<int>(sizeof(T) / 2);
    return static_cast<Type>(static_cast<int>(std::is_signed_v<T> ? Type::int8 : Type::uint8) + step);
  }

  const void* first;
  Type type;
  Index stride;
};

}  // namespace foldwise
