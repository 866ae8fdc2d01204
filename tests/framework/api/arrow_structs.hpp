// Arrow's data, made by hand from its specification.
#pragma once

#include <cerrno>
#include <cstdint>
#include <list>
#include <string>
#include <vector>

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  std::int64_t flags;
  std::int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  std::int64_t length;
  std::int64_t null_count;
  std::int64_t offset;
  std::int64_t n_buffers;
  std::int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

namespace foldwise::testing {

using Bytes = std::vector<char>;

template <class T>
Bytes bytes_of(const std::vector<T>& values) {
  const auto* first = reinterpret_cast<const char*>(values.data());
  return {first, first + values.size() * sizeof(T)};
}

/// From digits such as "0110", of which the first is the lowest bit.
inline Bytes bits_of(std::string_view digits) {
  Bytes bytes((digits.size() + 7) / 8);
  for (std::size_t bit = 0; bit < digits.size(); ++bit)
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] | (digits[bit] - '0') << bit % 8);
  return bytes;
}

/// An array with its type.
struct Field {
  std::string format;
  std::int64_t length;
  std::vector<Bytes> buffers{};  ///< Those after the validity bitmap.
  std::string valid{};           ///< As for bits_of; empty if there is no bitmap.
  std::int64_t offset = 0;
  std::string name = "a";
  std::vector<Field> children{};
  std::vector<Field> dictionary{};  ///< At most one.
};

inline Field batch_of(const std::vector<Field>& columns) {
  return {.format = "+s", .length = columns.front().length, .children = columns};
}

/// Exports fields, and counts the structs that are still to be released. A release frees what they point to.
class Producer {
 public:
  ArrowSchema schema(const Field& field) { return exported<ArrowSchema>(field); }
  ArrowArray array(const Field& field) { return exported<ArrowArray>(field); }

  /// After the batches it ends, or else fails with `error`.
  ArrowArrayStream stream(const Field& type, std::list<Field> batches, const char* error = nullptr) {
    struct State {
      Producer* producer;
      Field type;
      std::list<Field> batches;
      const char* error;

      static State& of(ArrowArrayStream* stream) { return *static_cast<State*>(stream->private_data); }
    };
    ++unreleased;
    return {[](ArrowArrayStream* stream, ArrowSchema* schema) {
              *schema = State::of(stream).producer->schema(State::of(stream).type);
              return 0;
            },
            [](ArrowArrayStream* stream, ArrowArray* array) {
              State& state = State::of(stream);
              *array = {};
              if (state.batches.empty()) return state.error != nullptr ? EIO : 0;
              *array = state.producer->array(state.batches.front());
              state.batches.pop_front();
              return 0;
            },
            [](ArrowArrayStream* stream) { return State::of(stream).error; },
            [](ArrowArrayStream* stream) {
              --State::of(stream).producer->unreleased;
              delete &State::of(stream);
              stream->release = nullptr;
            },
            new State{this, type, std::move(batches), error}};
  }

  int unreleased = 0;

 private:
  template <class Struct>
  struct Storage {
    Producer* producer;
    Field field;
    Bytes validity = bits_of(field.valid);
    std::vector<const void*> buffers{field.valid.empty() ? nullptr : validity.data()};
    std::list<Struct> parts{};
    std::vector<Struct*> children{};
  };

  template <class Struct>
  static void release(Struct* given) {
    auto* storage = static_cast<Storage<Struct>*>(given->private_data);
    for (Struct& part : storage->parts) part.release(&part);
    --storage->producer->unreleased;
    delete storage;
    given->release = nullptr;
  }

  template <class Struct>
  Struct exported(const Field& given) {
    ++unreleased;
    auto* own = new Storage<Struct>{this, given};
    const Field& field = own->field;
    const auto part = [&](const Field& one) { return &own->parts.emplace_back(exported<Struct>(one)); };
    for (const Field& child : field.children) own->children.push_back(part(child));
    Struct made{.n_children = std::ssize(field.children),
                .children = own->children.data(),
                .dictionary = field.dictionary.empty() ? nullptr : part(field.dictionary.front()),
                .release = release<Struct>,
                .private_data = own};
    if constexpr (std::is_same_v<Struct, ArrowSchema>) {
      made.format = field.format.c_str();
      made.name = field.name.c_str();
    } else {
      for (const Bytes& buffer : field.buffers) own->buffers.push_back(buffer.data());
      made.length = field.length;
      made.null_count = field.valid.empty() ? 0 : -1;
      made.offset = field.offset;
      made.n_buffers = std::ssize(own->buffers);
      made.buffers = own->buffers.data();
    }
    return made;
  }
};

}  // namespace foldwise::testing
