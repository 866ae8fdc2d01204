#include "saved/model_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <foldwise/bytes.hpp>

#include "options/messages.hpp"
#include "read/limits.hpp"
#include "saved/format_1.hpp"
#include "saved/format_2.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::string_view signature =
    "\x89"
    "FWM\r\n\x1A\n";
constexpr std::uint32_t newest_format = 2;

std::uint32_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

bool is_consistent(const Feature& feature, const Preprocessing::OneHot& one_hot) {
  const auto in_range = [&](Index column) { return column >= -1 && column < one_hot.width; };
  return !feature.categorical || (one_hot.width >= 0 && one_hot.width <= format_1::widest_category &&
                                  one_hot.columns.size() <= feature.levels.size() + 1 && in_range(one_hot.other) &&
                                  std::all_of(one_hot.columns.begin(), one_hot.columns.end(), in_range));
}

/// A model is promised codes below the count of levels, and NaN only if it takes gaps.
bool is_consistent(const Feature& feature, const Preprocessing::Coding& coding, bool keeps_gaps) {
  const auto in_range = [&](Index code) { return code >= (keeps_gaps ? -1 : 0) && code < coding.count; };
  return !feature.categorical ||
         (coding.codes.size() == feature.levels.size() + 1 && coding.count <= std::ssize(coding.codes) &&
          in_range(coding.other) && std::all_of(coding.codes.begin(), coding.codes.end(), in_range));
}

/// The checksum catches accidents; this keeps any bytes at all from leading to an access out of bounds.
bool is_consistent(const ModelFile& file) {
  const Preprocessing& steps = file.state.preprocessing;
  const std::size_t count = file.schema.features.size();
  const std::size_t classes = file.schema.classes.size();
  if (count == 0 || steps.fills.size() != count || steps.offsets.size() != count || steps.scales.size() != count ||
      steps.one_hots.size() != count || (!steps.codings.empty() && steps.codings.size() != count))
    return false;
  for (std::size_t feature = 0; feature < count; ++feature) {
    if (!is_consistent(file.schema.features[feature], steps.one_hots[feature]) || !(steps.scales[feature] > 0) ||
        !std::isfinite(steps.fills[feature] + steps.offsets[feature])) {
      return false;
    }
    if (!steps.codings.empty() &&
        !is_consistent(file.schema.features[feature], steps.codings[feature], steps.keeps_gaps))
      return false;
  }
  return classes != 1 && classes <= limits::classes && file.form.target < std::ssize(file.form.names) &&
         (classes > 0 || !(file.outputs.scores || file.outputs.probabilities)) &&
         (std::isnan(file.threshold) || (classes == 2 && file.outputs.scores)) &&
         (!file.rule || (file.outputs.probabilities && file.state.class_shares.size() == classes));
}

}  // namespace

std::string sealed(std::string_view content, std::uint32_t format) {
  ByteWriter header;
  header.write(format);
  header.write(checksum(content));
  return std::string(signature).append(header.bytes()).append(content);
}

std::string model_bytes(const ModelFile& file) {
  const std::string further = format_2::further_sections(file);
  return sealed(format_1::write(file) + further, further.empty() ? 1 : 2);
}

std::string_view fate_of_new_levels(const ModelFile& file) {
  const Preprocessing& steps = file.state.preprocessing;
  if (steps.codings.empty()) return {};
  return steps.keeps_gaps ? "the model takes it for a missing value" : "the model takes it for the most frequent level";
}

ModelFile parse_model(std::string_view bytes) {
  if (!bytes.starts_with(signature))
    throw InvalidInput(compose("it is not a saved model. To make one, pass [save] to fit."));
  bytes.remove_prefix(signature.size());
  constexpr std::size_t header_size = 2 * sizeof(std::uint32_t);
  ByteReader header(bytes);
  const auto format = bytes.size() < header_size ? 0 : header.read<std::uint32_t>();
  if (format > newest_format) {
    throw InvalidInput(fmt::format("it has format {}, and this Foldwise reads up to {}. Use a newer Foldwise.", format,
                                   newest_format));
  }
  try {
    ByteReader::require(format >= 1 && header.read<std::uint32_t>() == checksum(bytes.substr(header_size)));
    ModelFile file = (format == 1 ? format_1::read : format_2::read)(bytes.substr(header_size));
    ByteReader::require(is_consistent(file));
    return file;
  } catch (const format_2::UnknownSection& section) {
    throw InvalidInput(fmt::format("it has the section {}, which this Foldwise does not know. Use a newer Foldwise.",
                                   in_quotes(section.name)));
  } catch (const InvalidInput&) {
    throw InvalidInput("the saved model is damaged or cut short. Copy it again, or fit it again.");
  }
}

}  // namespace foldwise
