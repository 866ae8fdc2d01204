#pragma once

#include <filesystem>
#include <foldwise/host/saved_model.hpp>
#include <string>
#include <vector>

#include "system/files.hpp"

namespace foldwise::cli {

/// The folder of --out, which one run has to itself.
class OutFolder {
 public:
  /// Throws InvalidInput if another run has it, or if a file that would be replaced is not Foldwise's or is an input.
  OutFolder(std::filesystem::path path, const std::vector<std::string>& inputs);

  [[nodiscard]] std::filesystem::path journal() const { return path_ / "journal.sqlite"; }
  [[nodiscard]] std::filesystem::path model() const { return path_ / "model.fwm"; }

  /// Each replaces its file atomically.
  void save(const SavedModel& saved);
  void write(const std::string& name, std::string_view content);

  /// "Saved run/model.fwm, report.html and result.json."
  [[nodiscard]] std::string receipt() const;
  /// Foldwise's files that an earlier run left and this one has not replaced.
  [[nodiscard]] std::vector<std::string> leftovers() const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;
  std::vector<std::string> written_;
};

/// Throws InvalidInput unless `file` can be written without destroying one of `inputs`. Ask before a long run.
void require_writable(const std::filesystem::path& file, const std::vector<std::string>& inputs);

}  // namespace foldwise::cli
