#include "data/read/decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  std::string_view meaning;
};

constexpr std::array<Signature, 5> byte_order_marks{{{"\xEF\xBB\xBF", "UTF-8"},
                                                     {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                     {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                     {"\xFF\xFE", "UTF-16LE"},
                                                     {"\xFE\xFF", "UTF-16BE"}}};

constexpr std::array<Signature, 13> binary_files{{{"PK\x03\x04", "an xlsx or ods spreadsheet, or a zip archive"},
                                                  {"\xD0\xCF\x11\xE0", "an xls spreadsheet"},
                                                  {"PAR1\x15", "a Parquet file"},
                                                  {"ARROW1\0"sv, "an Arrow or Feather file"},
                                                  {"\x89HDF", "an HDF5 file"},
                                                  {"\x93NUMPY", "a NumPy array"},
                                                  {"SQLite format 3", "an SQLite database"},
                                                  {"%PDF-", "a PDF document"},
                                                  {"$FL2", "an SPSS file"},
                                                  {"BZh91AY", "compressed with bzip2"},
                                                  {"\xFD\x37zXZ", "compressed with xz"},
                                                  {"\x28\xB5\x2F\xFD", "compressed with zstd"},
                                                  {"<?xml", "an XML document"}}};

[[noreturn]] void refuse_binary(std::string_view meaning) {
  throw InvalidInput(fmt::format("it is {}, not a table in text. Save it as CSV.", meaning));
}

std::string detect_encoding(std::string_view start) {
  for (const auto& [mark, encoding] : byte_order_marks) {
    if (start.starts_with(mark)) return std::string(encoding);
  }
  // Without a mark, UTF-16 shows by the zero half of every digit and separator.
  const std::string_view sample = start.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  std::size_t controls = 0;
  for (std::size_t at = 0; at < sample.size(); ++at) {
    const auto byte = static_cast<unsigned char>(sample[at]);
    if (byte == 0) ++zeros[at % 2];
    if (byte > 0 && byte < '\t') ++controls;
  }
  if (controls * 100 > sample.size()) refuse_binary("a binary file");
  if (zeros[1] * 4 > sample.size() && zeros[0] * 20 < sample.size()) return "UTF-16LE";
  if (zeros[0] * 4 > sample.size() && zeros[1] * 20 < sample.size()) return "UTF-16BE";
  if ((zeros[0] + zeros[1]) * 10 > sample.size()) refuse_binary("a binary file");
  return "UTF-8";
}

/// The length of the character at the start of `bytes`, which is not ASCII; 0 if it is not valid (RFC 3629).
std::size_t sequence_length(std::string_view bytes) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  const unsigned lead = byte(0);
  const std::size_t length = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
  if (length == 0 || bytes.size() < length) return 0;
  const unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < lowest || byte(1) > highest) return 0;
  for (std::size_t at = 2; at < length; ++at) {
    if ((byte(at) & 0xC0U) != 0x80U) return 0;
  }
  return length;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  std::array<std::uint64_t, 4> words{};
  while (!bytes.empty()) {
    if (bytes.size() >= sizeof words) {
      std::memcpy(words.data(), bytes.data(), sizeof words);
      if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) == 0) {
        bytes.remove_prefix(sizeof words);
        continue;
      }
    }
    const std::size_t length = static_cast<unsigned char>(bytes[0]) < 0x80 ? 1 : sequence_length(bytes);
    if (length == 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

Decoder::Decoder(std::string_view start, const std::string& encoding) {
  for (const auto& [signature, meaning] : binary_files) {
    if (start.starts_with(signature)) refuse_binary(meaning);
  }
  encoding_ = encoding.empty() ? detect_encoding(start) : encoding;
  if (lower_case(encoding_) == "latin-1") encoding_ = "LATIN1";
  guessing_ = encoding.empty() && encoding_ == "UTF-8";
}

std::size_t Decoder::convert(std::string_view bytes, std::string& text) {
  if (!converter_) {
    iconv_t opened = iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
      throw InvalidInput(compose("[encoding {}] is unknown. Try utf-8, utf-16 or windows-1252.", encoding_));
    }
    converter_.reset(opened);
  }
  char* in = const_cast<char*>(bytes.data());
  std::size_t unread = bytes.size();
  std::size_t room = 4 * bytes.size();
  text.resize(text.size() + room);
  char* out = text.data() + text.size() - room;
  const bool failed =
      iconv(converter_.get(), &in, &unread, &out, &room) == static_cast<std::size_t>(-1) && errno != EINVAL;
  text.resize(text.size() - room);
  if (failed) throw InvalidInput(compose("this is not {} text. Name its encoding with [encoding].", encoding_));
  return bytes.size() - unread;
}

void Decoder::decode_guessing(std::string_view lines, std::string& text) {
  if (is_utf8(lines)) {
    text += lines;
    return;
  }
  encoding_ = "Windows-1252";
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, std::min(lines.find_first_of("\r\n"), lines.size() - 1) + 1);
    if (is_utf8(line)) {
      text += line;
    } else {
      convert(line, text);
    }
    lines.remove_prefix(line.size());
  }
}

void Decoder::decode(std::string& bytes, bool last, std::string& text) {
  if (!guessing_) {
    bytes.erase(0, convert(bytes, text));
    if (last && !bytes.empty()) throw InvalidInput("the file ends in the middle of a character. Is it truncated?");
    return;
  }
  // An ASCII byte is never part of a longer character.
  const auto ascii = std::find_if(bytes.rbegin(), bytes.rend(), [](unsigned char byte) { return byte < 0x80; });
  const std::size_t whole = last || ascii == bytes.rend() ? bytes.size() : bytes.rend() - ascii;
  decode_guessing(std::string_view(bytes).substr(0, whole), text);
  bytes.erase(0, whole);
}

}  // namespace foldwise
