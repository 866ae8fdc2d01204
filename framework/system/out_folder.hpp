#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "system/files.hpp"

namespace foldwise {

/// The folder that the option `out` names. It is locked, so that only one run uses it at a time.
class OutFolder {
 public:
  static constexpr const char* journal_name = "journal.sqlite";

  /// Throws InvalidInput if another run holds the lock, or if a file that would be replaced is one of `inputs` or was
  /// not written by Foldwise.
  OutFolder(std::filesystem::path path, const std::vector<std::string>& inputs);

  [[nodiscard]] std::filesystem::path journal() const { return path_ / journal_name; }
  [[nodiscard]] std::filesystem::path model() const { return path_ / "model.fwm"; }

  /// The content of each file. One that is empty is not written.
  struct Contents {
    std::string model;
    std::string report;
    std::string result;
    std::string predictions;
  };

  /// Writes every file in full before it replaces any, so that a full disk cannot leave a mix of two runs' files.
  void write(const Contents& contents);

  /// "Saved run/model.fwm, report.html and result.json."
  [[nodiscard]] std::string receipt() const;
  /// A warning that names the files of an earlier run which this run has not replaced. Empty if there are none.
  [[nodiscard]] std::string leftovers() const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;
  std::vector<std::string> written_;
};

/// Throws InvalidInput unless `file` can be written without overwriting one of `inputs`. Call it before a long run.
void require_writable(const std::filesystem::path& file, const std::vector<std::string>& inputs);

/// As require_writable, for a saved model. It must also not overwrite a file that is not a model, nor one of the other
/// files that the run writes to the folder `out`.
void require_place_for_model(const std::filesystem::path& file, const std::filesystem::path& out,
                             const std::vector<std::string>& inputs);

}  // namespace foldwise
