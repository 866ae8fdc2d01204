#include "system/out_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <deque>
#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

namespace fs = std::filesystem;

/// The files that a run may write, in the order of OutFolder::Contents. Each has a signature: text near its start that
/// shows that Foldwise wrote it.
constexpr std::array<std::pair<const char*, std::string_view>, 4> products{
    {{"model.fwm", "FWM"},
     {"report.html", R"(<meta name="generator" content="Foldwise)"},
     {"result.json", "{\n  \"format\": "},
     {"predictions.csv", "row,split,actual"}}};

/// Whether `file` has content but lacks the signature, so that overwriting it could destroy a user's work.
bool is_foreign(const fs::path& file, std::string_view sign) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return false;
  const Mapping content(open_to_read(file));
  return !content.bytes().empty() && content.bytes().substr(0, 300).find(sign) == std::string_view::npos;
}

/// Removes the temporary files of a run that was killed while it wrote. Only the holder of the lock may call this.
void remove_drafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    const auto is_draft_of = [&](const auto& product) { return name.starts_with(fmt::format(".{}.", product.first)); };
    if (name.ends_with(".part") && std::any_of(products.begin(), products.end(), is_draft_of))
      fs::remove(entry.path(), ignored);
  }
}

}  // namespace

void require_writable(const fs::path& file, const std::vector<std::string>& inputs) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) throw InvalidInput(fmt::format("{} is a folder. Name a file.", file.string()));
  if (std::any_of(inputs.begin(), inputs.end(),
                  [&](const std::string& input) { return fs::equivalent(file, input, ignored); })) {
    throw InvalidInput(
        fmt::format("{} is an input of this run, and would be overwritten. Write somewhere else.", file.string()));
  }
  if (!fs::is_other(file, ignored) && access(fs::absolute(file).parent_path().c_str(), W_OK) != 0) {
    throw InvalidInput(
        fmt::format("cannot write {}: {}. Make its folder, or choose another.", file.string(), system_error_text()));
  }
}

void require_place_for_model(const fs::path& file, const fs::path& out, const std::vector<std::string>& inputs) {
  require_writable(file, inputs);
  std::error_code ignored;
  const auto is_named = [&](const auto& product) { return file.filename() == product.first; };
  if (fs::equivalent(fs::absolute(file).parent_path(), out, ignored) &&
      (file.filename() == OutFolder::journal_name || std::any_of(products.begin() + 1, products.end(), is_named)))
    throw InvalidInput(compose("[out] writes {} too. Choose another name for [save].", file.string()));
  if (file.extension() != ".fwm" && is_foreign(file, products.front().second)) {
    throw InvalidInput(
        compose("{} is not a model, and would be overwritten. Move it, or choose another [save].", file.string()));
  }
}

OutFolder::OutFolder(fs::path path, const std::vector<std::string>& inputs) : path_(std::move(path)) {
  std::error_code error;
  fs::create_directories(path_, error);
  lock_ = Descriptor(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock_)
    throw InvalidInput(compose("cannot use {} as a folder: {}. Choose another [out].", path_.string(),
                               error ? error.message() : system_error_text()));
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InvalidInput(compose("another run is using {}. Wait for it, or choose another [out].", path_.string()));
  }
  for (const auto& [name, sign] : products) {
    const fs::path file = path_ / name;
    require_writable(file, inputs);
    if (!is_foreign(file, sign)) continue;
    throw InvalidInput(compose(
        "{} was not written by Foldwise, and would be overwritten. Move it, or choose another [out].", file.string()));
  }
  remove_drafts(path_);
}

void OutFolder::write(const Contents& contents) {
  const std::array<std::string_view, products.size()> texts{contents.model, contents.report, contents.result,
                                                            contents.predictions};
  std::deque<Draft> drafts;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    if (!texts[index].empty()) drafts.emplace_back(path_ / names.emplace_back(products[index].first), texts[index]);
  }
  for (Draft& draft : drafts) draft.commit();
  written_ = std::move(names);
}

std::string OutFolder::receipt() const { return fmt::format("Saved {}.", (path_ / listing(written_, "and")).string()); }

std::string OutFolder::leftovers() const {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& product : products) {
    if (std::find(written_.begin(), written_.end(), product.first) == written_.end() &&
        fs::exists(path_ / product.first, ignored))
      names.push_back(path_ / product.first);
  }
  return names.empty() ? "" : listing(names, "and") + " came from an earlier run, and not from this one.";
}

}  // namespace foldwise
