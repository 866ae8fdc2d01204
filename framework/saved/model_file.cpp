#include "saved/model_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>

#include "data/limits.hpp"
#include "data/packing.hpp"
#include "options/messages.hpp"

namespace foldwise {
namespace {

constexpr std::string_view signature =
    "\x89"
    "FWM\r\n\x1A\n";
constexpr std::uint32_t format = 1;

std::uint32_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

/// Calls visit(name, members...) for each section, in the order of the file.
template <class File, class Visit>
void for_each_section(File& file, const Visit& visit) {
  visit("schema", file.schema);
  visit("impute", file.preprocessing.fills);
  visit("encode", file.preprocessing.one_hots);
  visit("scale", file.preprocessing.offsets, file.preprocessing.scales);
  visit("model", file.model, file.outputs.scores, file.outputs.probabilities, file.state_version, file.state);
  visit("decide", file.threshold, file.rule, file.class_shares);
}

bool is_consistent(const Feature& feature, const Preprocessing::OneHot& one_hot) {
  const auto in_range = [&](Index column) { return column >= -1 && column < one_hot.width; };
  return !feature.categorical || (one_hot.width >= 0 && one_hot.width <= most_levels + 1 &&
                                  one_hot.columns.size() <= feature.levels.size() + 1 && in_range(one_hot.other) &&
                                  std::all_of(one_hot.columns.begin(), one_hot.columns.end(), in_range));
}

/// The checksum catches accidents; this keeps any bytes at all from leading to an access out of bounds.
bool is_consistent(const ModelFile& file) {
  const Preprocessing& steps = file.preprocessing;
  const std::size_t count = file.schema.features.size();
  const std::size_t classes = file.schema.classes.size();
  if (count == 0 || steps.fills.size() != count || steps.offsets.size() != count || steps.scales.size() != count ||
      steps.one_hots.size() != count)
    return false;
  for (std::size_t feature = 0; feature < count; ++feature) {
    if (!is_consistent(file.schema.features[feature], steps.one_hots[feature]) || !(steps.scales[feature] > 0) ||
        !std::isfinite(steps.fills[feature] + steps.offsets[feature] + steps.scales[feature])) {
      return false;
    }
  }
  return classes != 1 && classes <= limits::classes && file.schema.form.target < std::ssize(file.schema.form.names) &&
         (classes > 0 || !(file.outputs.scores || file.outputs.probabilities)) &&
         (std::isnan(file.threshold) || (classes == 2 && file.outputs.scores)) &&
         (!file.rule || (file.outputs.probabilities && file.class_shares.size() == classes));
}

}  // namespace

std::string sealed(std::string_view content) {
  return std::string(signature).append(packed(format, checksum(content))).append(content);
}

std::string model_bytes(const ModelFile& file) {
  ByteWriter out;
  for_each_section(file, [&](std::string_view name, const auto&... members) {
    out.write(name);
    out.write(packed(members...));
  });
  return sealed(out.bytes());
}

ModelFile parse_model(std::string_view bytes) {
  if (!bytes.starts_with(signature))
    throw InvalidInput(compose("it is not a saved model. To make one, pass [save] to fit."));
  bytes.remove_prefix(signature.size());
  constexpr std::size_t header_size = 2 * sizeof(std::uint32_t);
  if (const auto version = bytes.size() < header_size ? format : unpacked<std::uint32_t>(bytes); version > format) {
    throw InvalidInput(
        fmt::format("it has format {}, and this Foldwise reads up to {}. Use a newer Foldwise.", version, format));
  }
  try {
    ByteReader in(bytes);
    ByteReader::require(in.read<std::uint32_t>() == format);
    const auto stated = in.read<std::uint32_t>();
    ByteReader::require(stated == checksum(bytes.substr(header_size)));
    ModelFile file;
    for_each_section(file, [&](std::string_view name, auto&... members) {
      ByteReader::require(in.read_text() == name);
      const std::string content = in.read_text();
      ByteReader section(content);
      (unpack(section, members), ...);
    });
    ByteReader::require(in.remaining() == 0 && is_consistent(file));
    return file;
  } catch (const InvalidInput&) {
    throw InvalidInput("the saved model is damaged or cut short. Copy it again, or fit it again.");
  }
}

}  // namespace foldwise
