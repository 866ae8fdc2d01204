#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "system/files.hpp"

namespace foldwise {

/// The folder of the option `out`, which one run has to itself.
class OutFolder {
 public:
  static constexpr const char* journal_name = "journal.sqlite";

  /// Throws InvalidInput if another run has it, or if a file that would be replaced is not Foldwise's or is an input.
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

  /// Writes them all before it replaces any, so that a full disk never leaves one run's files beside another's.
  void write(const Contents& contents);

  /// "Saved run/model.fwm, report.html and result.json."
  [[nodiscard]] std::string receipt() const;
  /// A warning of Foldwise's files that an earlier run left and this one has not replaced; or nothing.
  [[nodiscard]] std::string leftovers() const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;
  std::vector<std::string> written_;
};

/// Throws InvalidInput unless `file` can be written without destroying one of `inputs`. Ask before a long run.
void require_writable(const std::filesystem::path& file, const std::vector<std::string>& inputs);

/// The same for a model, which must not replace a file of another kind either, nor one of the folder `out`.
void require_place_for_model(const std::filesystem::path& file, const std::filesystem::path& out,
                             const std::vector<std::string>& inputs);

}  // namespace foldwise
