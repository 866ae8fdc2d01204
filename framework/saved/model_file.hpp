// The .fwm format. docs/formats.md describes it, and tests/compatibility holds files of every released version.
#pragma once

#include <foldwise/description.hpp>
#include <foldwise/predictions.hpp>

#include "data/data.hpp"
#include "pipeline/state.hpp"
#include "saved/training_record.hpp"

namespace foldwise {

/// A saved model as the program holds it, whatever format it came from.
struct ModelFile {
  /// A component's name and setting. A file never names a library.
  using Named = std::pair<std::string, Setting>;

  Schema schema{};
  TableForm form{};
  Named model{};
  Outputs outputs{};
  PipelineState state{};         ///< All that the fit learned.
  double threshold = undefined;  ///< The tuned threshold on the score, or NaN.
  std::optional<Named> rule{};   ///< The loss that decides the labels, if one does.
  /// An outside component may share its name with one that was bundled after 1.0. These tell which of the two is meant.
  bool model_bundled_after_1_0 = false;
  bool rule_bundled_after_1_0 = false;

  /// The members of a blend, whose own `state` then has only the class shares. Each member has the blend's schema and
  /// form, and has no threshold, rule or members of its own.
  std::vector<ModelFile> members{};
  std::string label{};  ///< Only of a member: its label in the study.
  double weight = 1;    ///< Only of a member: its weight in the blend.

  TrainingRecord record{};  ///< Empty in a member.
};

/// The oldest format that can hold it.
Index oldest_format(const ModelFile& file);

/// The bytes of a .fwm file. It has the oldest format that can hold the model, so that most releases can read it.
std::string model_bytes(const ModelFile& file);

/// What the model does with a level that training never saw, as a clause for a warning. It is empty if levels become
/// indicator columns, or if a step numbers them.
std::string_view fate_of_new_levels(const ModelFile& file);

/// Throws InvalidInput if the bytes are not a saved model, are damaged, or come from a newer release.
ModelFile parse_model(std::string_view bytes);

/// Puts the header in front of the sections in `content`: the signature, the format and the checksum.
std::string sealed(std::string_view content, std::uint32_t format = 1);

}  // namespace foldwise
