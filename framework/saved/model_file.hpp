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
  /// A component by its name, never by its library.
  using Named = std::pair<std::string, Setting>;

  Schema schema{};
  TableForm form{};
  Named model{};
  Outputs outputs{};
  PipelineState state{};         ///< As the fit left it.
  double threshold = undefined;  ///< On the score, if one was tuned.
  std::optional<Named> rule{};   ///< The loss that decides the labels, if one does.
  /// An outside component may share its name with one that was bundled after 1.0. These tell which of the two is meant.
  bool model_bundled_after_1_0 = false;
  bool rule_bundled_after_1_0 = false;

  /// Of a blend, whose own state then has only the class shares. They have its features and classes, and neither a
  /// threshold, a rule nor members.
  std::vector<ModelFile> members{};
  std::string label{};  ///< This and the next: of a member.
  double weight = 1;

  TrainingRecord record{};  ///< A member has none.
};

/// The oldest format that can hold it.
Index oldest_format(const ModelFile& file);

/// Whether the bytes start as those of a saved model do. `signature_size` of them are enough.
bool has_model_signature(std::string_view bytes);
inline constexpr std::size_t signature_size = 8;

/// In the oldest format that can hold it, so that as many releases as possible can read it.
std::string model_bytes(const ModelFile& file);

/// What the model makes of a level that training never saw, as a clause for a warning. It is empty for indicators.
std::string_view fate_of_new_levels(const ModelFile& file);

/// Throws InvalidInput for bytes that are no model, are damaged, or are of a newer format.
ModelFile parse_model(std::string_view bytes);

/// The bytes of a file with that content: the signature, the format and the checksum go in front.
std::string sealed(std::string_view content, std::uint32_t format = 1);

}  // namespace foldwise
