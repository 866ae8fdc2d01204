#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "system/digest.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace foldwise {

/// Stores outcomes in an SQLite file, so that an interrupted study can resume. The key is a digest of all that
/// determines an outcome. The file is locked for as long as this object exists. A crash loses only the entries since
/// the last commit, and never damages the rest. One thread uses it at a time.
class Journal {
 public:
  /// Throws InvalidInput if the file is in use, damaged, or not a journal.
  explicit Journal(std::filesystem::path file);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  std::optional<std::string> find(const Digest& key);
  /// Stores an outcome, unless it exceeds 256 MiB, and commits if the last commit is 20 ms old. Throws Failure if the
  /// disk is full.
  void keep(const Digest& key, std::string_view outcome);
  void commit();

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  int check(int status) const;
  void execute(const char* sql);
  Statement prepare(const char* sql);
  std::int64_t number(const char* query);

  std::filesystem::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  Statement select_;
  Statement insert_;
  std::chrono::steady_clock::time_point last_commit_;
};

}  // namespace foldwise
