#include "engine/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "system/files.hpp"

namespace foldwise {
namespace {

constexpr std::int64_t application_id = 0x466F6C64;  // "Fold"
constexpr std::size_t largest_outcome = std::size_t{1} << 28U;

/// SQLite checks its pages' structure but not their content.
std::int64_t checksum(const Digest& key, std::string_view outcome) {
  return static_cast<std::int64_t>(Digest(key).add(outcome).seed());
}

/// SQLite gives the same error for a file system without locks as for a lock that another process holds. This tells
/// them apart by locking a temporary file. It must not open the journal itself, since closing any descriptor of a file
/// drops this process's locks on it.
bool lacks_locks(const std::filesystem::path& journal) {
  std::string name = journal.string() + ".XXXXXX";
  const Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  struct flock whole {
    .l_type = F_WRLCK, .l_whence = SEEK_SET
  };
  const bool refused = file && fcntl(file.get(), F_SETLK, &whole) != 0;
  if (file) unlink(name.c_str());
  return refused;
}

}  // namespace

Journal::Journal(std::filesystem::path file)
    : file_(std::move(file)),
      database_(nullptr, sqlite3_close),
      select_(nullptr, sqlite3_finalize),
      insert_(nullptr, sqlite3_finalize) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(std::filesystem::absolute(file_).c_str(), &opened);
  database_.reset(opened);
  check(status);
  // Exclusive locking, set before the first read, also spares the write-ahead log its shared memory.
  execute("PRAGMA locking_mode = EXCLUSIVE");
  if (number("PRAGMA application_id") != application_id && number("SELECT count(*) FROM sqlite_schema") > 0) {
    throw InvalidInput(compose("{} is another program's database. Move it, or choose another [out].", file_.string()));
  }
  execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE");
  execute(fmt::format("PRAGMA application_id = {}", application_id).c_str());
  execute("CREATE TABLE IF NOT EXISTS outcomes (key BLOB PRIMARY KEY, checksum INTEGER, outcome BLOB); COMMIT");
  select_ = prepare("SELECT checksum, outcome FROM outcomes WHERE key = ?");
  insert_ = prepare("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)");
}

Journal::~Journal() { sqlite3_exec(database_.get(), "COMMIT", nullptr, nullptr, nullptr); }

int Journal::check(int status) const {
  const std::string name = file_.string();
  if ((status == SQLITE_BUSY || status == SQLITE_IOERR) && lacks_locks(file_)) {
    throw InvalidInput(
        compose("the journal {} is on a file system that has no locks, as NFS without its lock service.\nChoose an "
                "[out] on a local disk, or mount this one with locks.",
                name));
  }
  switch (status) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
      return status;
    case SQLITE_BUSY:
      throw InvalidInput(compose("another run is using the journal {}. Wait for it, or choose another [out].", name));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:
      throw InvalidInput(fmt::format(
          "the journal {} is damaged ({}).\nDelete it to compute afresh; the results beside it are untouched.", name,
          sqlite3_errstr(status)));
    default:
      throw Failure(
          fmt::format("cannot write the journal {}: {}.\nMake room on the disk or check its permissions; the same "
                      "command then goes on.",
                      name, sqlite3_errstr(status)));
  }
}

void Journal::execute(const char* sql) { check(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr)); }

Journal::Statement Journal::prepare(const char* sql) {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr));
  return {statement, sqlite3_finalize};
}

std::int64_t Journal::number(const char* query) {
  const Statement statement = prepare(query);
  check(sqlite3_step(statement.get()));
  return sqlite3_column_int64(statement.get(), 0);
}

std::optional<std::string> Journal::find(const Digest& key) {
  sqlite3_stmt* select = select_.get();
  sqlite3_bind_blob(select, 1, &key, sizeof key, nullptr);
  std::optional<std::string> outcome;
  if (check(sqlite3_step(select)) == SQLITE_ROW) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(select, 1));
    const std::string_view stored(bytes, sqlite3_column_bytes(select, 1));
    if (sqlite3_column_int64(select, 0) == checksum(key, stored)) outcome = stored;
  }
  sqlite3_reset(select);
  return outcome;
}

void Journal::keep(const Digest& key, std::string_view outcome) {
  if (outcome.size() > largest_outcome) return;
  if (sqlite3_get_autocommit(database_.get()) != 0) execute("BEGIN");
  sqlite3_stmt* insert = insert_.get();
  sqlite3_bind_blob(insert, 1, &key, sizeof key, nullptr);
  sqlite3_bind_int64(insert, 2, checksum(key, outcome));
  sqlite3_bind_blob(insert, 3, outcome.data(), static_cast<int>(outcome.size()), nullptr);
  const int status = sqlite3_step(insert);
  sqlite3_reset(insert);
  check(status);
  if (std::chrono::steady_clock::now() - last_commit_ > std::chrono::milliseconds(20)) commit();
}

void Journal::commit() {
  if (sqlite3_get_autocommit(database_.get()) == 0) execute("COMMIT");
  last_commit_ = std::chrono::steady_clock::now();
}

}  // namespace foldwise
