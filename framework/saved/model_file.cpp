#include "saved/model_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <foldwise/bytes.hpp>

#include "options/messages.hpp"
#include "pipeline/consistency.hpp"
#include "read/file_type.hpp"
#include "read/limits.hpp"
#include "saved/format_1.hpp"
#include "saved/format_2.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::uint32_t newest_format = 2;

std::uint32_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

using foldwise::is_consistent;
bool is_consistent(const ModelFile& file);

bool has_sound_members(const ModelFile& blend) {
  double total = 0;
  for (const ModelFile& member : blend.members) {
    total += member.weight;
    if (!(member.weight > 0) || !is_consistent(member) ||
        (!blend.schema.classes.empty() && !member.outputs.probabilities))
      return false;
  }
  return std::abs(total - 1) < 1e-9 && blend.state.steps.empty();
}

/// The state of a model with steps is checked when it is loaded, since only their plugins know which columns they make.
bool is_consistent(const ModelFile& file) {
  const std::vector<Feature>& features = file.schema.features;
  const std::size_t classes = file.schema.classes.size();
  const bool has_sound_state = !file.members.empty()
                                   ? has_sound_members(file)
                                   : !file.state.steps.empty() || is_consistent(features, file.state.preprocessing);
  return !features.empty() && has_sound_state && is_consistent(file.record, std::ssize(features)) && classes != 1 &&
         classes <= limits::classes && file.form.target < std::ssize(file.form.names) &&
         (classes > 0 || !(file.outputs.scores || file.outputs.probabilities)) &&
         (std::isnan(file.threshold) || (classes == 2 && file.outputs.scores)) &&
         (!file.rule || (file.outputs.probabilities && file.state.class_shares.size() == classes));
}

}  // namespace

std::string sealed(std::string_view content, std::uint32_t format) {
  ByteWriter header;
  header.write(format);
  header.write(checksum(content));
  return std::string(model_signature).append(header.bytes()).append(content);
}

Index oldest_format(const ModelFile& file) {
  return file.members.empty() && format_2::further_sections(file).empty() ? 1 : 2;
}

std::string model_bytes(const ModelFile& file) {
  const std::string further = format_2::further_sections(file);
  return sealed(format_1::write(file) + further, further.empty() ? 1 : 2);
}

std::string_view fate_of_new_levels(const ModelFile& file) {
  const Preprocessing& learned = file.state.preprocessing;
  const auto codes_levels = [](const StepState& step) { return !step.preprocessing.codings.empty(); };
  if (learned.codings.empty() || std::ranges::any_of(file.state.steps, codes_levels)) return {};
  return learned.keeps_gaps ? "the model takes it for a missing value"
                            : "the model takes it for the most frequent level";
}

ModelFile parse_model(std::string_view bytes) {
  if (!bytes.starts_with(model_signature))
    throw InvalidInput(compose("it is not a saved model. To make one, pass [save] to fit."));
  bytes.remove_prefix(model_signature.size());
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
    throw damaged_model();
  }
}

}  // namespace foldwise
