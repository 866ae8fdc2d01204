// Serializes structs to bytes and back, on top of the SDK's ByteWriter and ByteReader. To make a struct serializable,
// specialize `Members` with a function `of` that ties its members in order, as below.
#pragma once

#include <foldwise/bytes.hpp>
#include <foldwise/description.hpp>
#include <optional>
#include <tuple>

namespace foldwise {

template <class T>
struct Members;

template <class A, class B>
struct Members<std::pair<A, B>> {
  static auto of(auto& pair) { return std::tie(pair.first, pair.second); }
};
template <>
struct Members<Value> {
  static auto of(auto& value) { return std::tie(value.name, value.number, value.text, value.content); }
};
template <>
struct Members<Setting> {
  static auto of(auto& setting) { return std::tie(setting.values); }
};

template <class T>
concept Flag = std::is_enum_v<T> || std::is_same_v<T, bool>;

template <class T>
void pack(ByteWriter& out, const T& value) {
  if constexpr (Flag<T>) {
    out.write(static_cast<std::uint8_t>(value));
  } else if constexpr (requires { out.write(value); }) {
    out.write(value);
  } else if constexpr (requires { value.has_value(); }) {
    pack(out, value.has_value());
    if (value) pack(out, *value);
  } else if constexpr (requires { value.size(); }) {
    out.write<Index>(std::ssize(value));
    for (const auto& item : value) pack(out, item);
  } else {
    std::apply([&](const auto&... members) { (pack(out, members), ...); }, Members<T>::of(value));
  }
}

/// Throws InvalidInput if the bytes run out.
template <class T>
void unpack(ByteReader& in, T& value) {
  if constexpr (Flag<T>) {
    value = static_cast<T>(in.read<std::uint8_t>());
  } else if constexpr (Number<T>) {
    value = in.read<T>();
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.read_text();
  } else if constexpr (requires { value.has_value(); }) {
    if (in.read<std::uint8_t>() != 0) unpack(in, value.emplace());
  } else if constexpr (requires { in.template read_vector<typename T::value_type>(); }) {
    value = in.read_vector<typename T::value_type>();
  } else if constexpr (requires { value.size(); }) {
    for (auto left = in.read<Index>(); left > 0; --left) unpack(in, value.emplace_back());
  } else {
    std::apply([&](auto&... members) { (unpack(in, members), ...); }, Members<T>::of(value));
  }
}

template <class... T>
std::string packed(const T&... values) {
  ByteWriter out;
  (pack(out, values), ...);
  return std::move(out).bytes();
}

template <class T>
T unpacked(std::string_view bytes) {
  ByteReader in(bytes);
  T value{};
  unpack(in, value);
  return value;
}

}  // namespace foldwise
