#include "read/memory/arrow_column.hpp"

#include <fmt/core.h>
#include <unicode/timezone.h>

#include <array>
#include <cmath>
#include <foldwise/errors.hpp>

#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Chunks = std::vector<ArrowChunk>;

template <class T>
const T* buffer_of(const ArrowChunk& chunk, Index buffer) {
  return static_cast<const T*>(chunk.array->buffers[buffer]);
}

bool bit_at(const ArrowChunk& chunk, Index buffer, Index row) {
  const Index bit = chunk.offset + row;
  return (buffer_of<std::uint8_t>(chunk, buffer)[bit / 8] >> (bit % 8) & 1) != 0;
}

bool has_nulls(const ArrowChunk& chunk) { return chunk.array->null_count != 0 && chunk.array->buffers[0] != nullptr; }
bool is_null(const ArrowChunk& chunk, Index row) { return has_nulls(chunk) && !bit_at(chunk, 0, row); }
Index row_count(const Chunks& chunks) { return chunks.empty() ? 0 : chunks.back().first_row + chunks.back().count; }

/// The formats of plain numbers, in the order of NumberView::Type.
constexpr std::string_view number_formats = "gfcsilCSIL";

bool holds_numbers(std::string_view format) {
  return format.size() == 1 && number_formats.find(format) != std::string_view::npos;
}

MemoryColumn numbers_in(std::string_view format, const Chunks& chunks) {
  static constexpr std::array<Index, 10> widths{8, 4, 1, 2, 4, 8, 1, 2, 4, 8};
  const std::size_t type = number_formats.find(format);
  std::vector<MemoryColumn> parts;
  for (const ArrowChunk& chunk : chunks) {
    parts.push_back(column_of_numbers(
        {buffer_of<char>(chunk, 1) + chunk.offset * widths[type], static_cast<NumberView::Type>(type), widths[type]}));
  }
  const auto chunk_of = [](const Chunks& all, Index row) {
    return std::ranges::upper_bound(all, row, {}, &ArrowChunk::first_row) - all.begin() - 1;
  };
  MemoryColumn column{.read = [=](Index row, Index end, double* cells, Index stride) {
    for (Index part = chunk_of(chunks, row); row < end; ++part) {
      const ArrowChunk& chunk = chunks[part];
      const Index first = row - chunk.first_row;
      const Index count = std::min(end - row, chunk.count - first);
      parts[part].read(first, first + count, cells, stride);
      for (Index place = 0; has_nulls(chunk) && place < count; ++place) {
        if (is_null(chunk, first + place)) cells[place * stride] = undefined;
      }
      row += count;
      cells += count * stride;
    }
  }};
  if (parts.empty() || !parts.front().digits) return column;
  column.digits = [=](Index row) {
    const Index part = chunk_of(chunks, row);
    return parts[part].digits(row - chunks[part].first_row);
  };
  return column;
}

template <class Offset>
std::string_view string_at(const ArrowChunk& chunk, Index row) {
  const Offset* offsets = buffer_of<Offset>(chunk, 1) + chunk.offset + row;
  return {buffer_of<char>(chunk, 2) + offsets[0], static_cast<std::size_t>(offsets[1] - offsets[0])};
}

/// A view has a length, and then either up to 12 bytes, or a prefix, the number of a buffer and an offset.
std::string_view viewed_string_at(const ArrowChunk& chunk, Index row) {
  const std::int32_t* view = buffer_of<std::int32_t>(chunk, 1) + 4 * (chunk.offset + row);
  const char* bytes =
      view[0] <= 12 ? reinterpret_cast<const char*>(view + 1) : buffer_of<char>(chunk, 2 + view[2]) + view[3];
  return {bytes, static_cast<std::size_t>(view[0])};
}

std::string_view truth_at(const ArrowChunk& chunk, Index row) { return bit_at(chunk, 1, row) ? "True" : "False"; }

MemoryColumn words_in(MemoryColumn::Kind kind, const Chunks& chunks, decltype(&truth_at) word_at) {
  WordCollector words;
  for (const ArrowChunk& chunk : chunks) {
    for (Index row = 0; row < chunk.count; ++row)
      is_null(chunk, row) ? words.add_gap() : words.add(word_at(chunk, row));
  }
  return std::move(words).column(kind);
}

/// The text of each entry of a dictionary. It is empty for a null.
std::vector<std::string> entries_of(const MemoryColumn& dictionary, Index count) {
  std::vector<std::string> entries;
  for (const double cell : dictionary.cells(count)) {
    const bool is_word = dictionary.kind != MemoryColumn::Kind::numbers;
    entries.push_back(std::isnan(cell)    ? ""
                      : is_word           ? dictionary.words[static_cast<Index>(cell)]
                      : dictionary.digits ? dictionary.digits(std::ssize(entries))
                                          : exact_text(cell));
  }
  return entries;
}

/// Each chunk may have a dictionary of its own.
MemoryColumn categories_in(const ArrowSchema& field, const Chunks& chunks) {
  WordCollector levels;
  for (ArrowChunk chunk : chunks) {
    const ArrowArray* values = chunk.array->dictionary;
    const ArrowChunk whole{{chunk.array, values}, values->offset, 0, values->length};
    MemoryColumn dictionary = arrow_column(*field.dictionary, Chunks(values->length > 0 ? 1 : 0, whole));
    if (dictionary.kind == MemoryColumn::Kind::unusable) return dictionary;
    const std::vector<std::string> entries = entries_of(dictionary, values->length);
    chunk.first_row = 0;
    for (const double code : numbers_in(field.format, {chunk}).cells(chunk.count)) {
      if (code < 0 || code >= static_cast<double>(entries.size())) {
        throw InvalidInput(fmt::format("the Arrow column {} has the code {}, which its dictionary lacks.",
                                       in_quotes(name_of(field)), code));
      }
      std::isnan(code) ? levels.add_gap() : levels.add(entries[static_cast<Index>(code)]);
    }
  }
  return std::move(levels).column(MemoryColumn::Kind::categories);
}

/// For a format of time such as "tsm:" or "tdD", whose third letter is its unit.
std::vector<double> seconds_in(std::string_view format, const Chunks& chunks) {
  const char unit = format[2];
  const bool is_narrow = unit == 'D' || format == "tts" || format == "ttm";
  const double per_second = unit == 'm' ? 1e3 : unit == 'u' ? 1e6 : unit == 'n' ? 1e9 : 1;
  std::vector<double> seconds = numbers_in(is_narrow ? "i" : "l", chunks).cells(row_count(chunks));
  for (double& ticks : seconds) ticks = unit == 'D' ? 86'400 * ticks : ticks / per_second;
  return seconds;
}

/// `zone` is empty, a name such as Europe/Paris, or an offset such as +02:00.
MemoryColumn dates_in(const std::vector<double>& seconds, std::string_view zone) {
  if (zone.empty()) return column_of_dates(seconds, {});
  const std::string name = fmt::format("{}{}", zone[0] == '+' || zone[0] == '-' ? "GMT" : "", zone);
  const std::unique_ptr<icu::TimeZone> rules(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name)));
  if (*rules == icu::TimeZone::getUnknown())
    return {.kind = MemoryColumn::Kind::unusable, .content = "times of the unknown zone " + in_quotes(zone)};
  std::vector<double> offsets;
  for (const double time : seconds) {
    std::int32_t standard = 0;
    std::int32_t summer = 0;
    UErrorCode status = U_ZERO_ERROR;
    if (!std::isnan(time)) rules->getOffset(1000 * time, 0, standard, summer, status);
    offsets.push_back((standard + summer) / 1000.0);
  }
  return column_of_dates(seconds, offsets);
}

/// `parts` are the precision, the scale and optionally the width in bits (128 by default). Each value is a
/// little-endian two's complement integer, to be divided by 10^scale.
MemoryColumn decimals_in(const std::vector<std::string>& parts, const Chunks& chunks) {
  const Index words = parts.size() > 2 ? std::stoi(parts[2]) / 32 : 4;
  const long double divisor = std::pow(10.0L, std::stoi(parts.at(1)));
  std::vector<double> numbers;
  for (const ArrowChunk& chunk : chunks) {
    for (Index row = 0; row < chunk.count; ++row) {
      const std::uint32_t* digits = buffer_of<std::uint32_t>(chunk, 1) + words * (chunk.offset + row);
      long double number = static_cast<std::int32_t>(digits[words - 1]);
      for (Index word = words - 2; word >= 0; --word) number = number * 0x1p32L + digits[word];
      numbers.push_back(is_null(chunk, row) ? undefined : static_cast<double>(number / divisor));
    }
  }
  return column_owning(std::move(numbers));
}

std::string content_of(std::string_view format) {
  if (format == "+s" || format == "+m") return "records";
  if (format.starts_with("+l") || format.starts_with("+L") || format.starts_with("+w")) return "lists";
  if (format == "z" || format == "Z" || format == "vz" || format.starts_with("w:")) return "bytes";
  return "values of the Arrow format " + in_quotes(format);
}

}  // namespace

bool has_null_rows(const ArrowChunk& chunk) {
  for (Index row = 0; has_nulls(chunk) && row < chunk.count; ++row) {
    if (is_null(chunk, row)) return true;
  }
  return false;
}

MemoryColumn arrow_column(const ArrowSchema& field, const Chunks& chunks) {
  using enum MemoryColumn::Kind;
  const std::string_view format = field.format;
  const std::string_view family = format.size() >= 3 ? format.substr(0, 2) : "";
  if (holds_numbers(format))
    return field.dictionary != nullptr ? categories_in(field, chunks) : numbers_in(format, chunks);
  if (format == "n") return column_owning(std::vector<double>(row_count(chunks), undefined));
  if (format == "b") return words_in(categories, chunks, truth_at);
  if (format == "u") return words_in(words, chunks, string_at<std::int32_t>);
  if (format == "U") return words_in(words, chunks, string_at<std::int64_t>);
  if (format == "vu") return words_in(words, chunks, viewed_string_at);
  if (family == "td" || family == "ts")
    return dates_in(seconds_in(format, chunks), format.substr(std::min<std::size_t>(4, format.size())));
  if (family == "tD" || family == "tt") return column_owning(seconds_in(format, chunks));
  if (family == "d:") return decimals_in(split_at(format.substr(2), ','), chunks);
  return {.kind = unusable, .content = content_of(format)};
}

}  // namespace foldwise
