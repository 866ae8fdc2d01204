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

/// Outcomes by the digest of all that decides them, in an SQLite file that this object has to itself. A crash loses at
/// most the last moments' entries, and never damages the rest. One thread uses it at a time.
class Journal {
 public:
  /// Throws InvalidInput if the file is in use, damaged, or not a journal.
  explicit Journal(std::filesystem::path file);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  std::optional<std::string> find(const Digest& key);
  /// Throws Failure if the disk is full.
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
