#include "workbook/package.hpp"

#include "read/limits.hpp"
#include "system/memory.hpp"
#include "text/numbers.hpp"
#include "workbook/damage.hpp"
#include "workbook/xml.hpp"

namespace foldwise {
namespace {

zip_t* open_archive(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source == nullptr) throw std::bad_alloc();
  if (zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr)) return archive;
  zip_source_free(source);
  refuse_damaged("its zip archive is cut short, or its list of parts is broken");
}

}  // namespace

Package::Package(std::string_view bytes) : archive_(open_archive(bytes), zip_discard) {
  double expanded = 0;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    if (zip_stat_t about; zip_stat_index(archive_.get(), index, 0, &about) == 0)
      expanded += static_cast<double>(about.size);
  }
  if (expanded <= limits::workbook_bytes(bytes.size())) return;
  throw InvalidInput(fmt::format(
      "it expands from {} to {}, and the limit for a workbook is {} times. If it really is a table, save it as CSV.",
      byte_text(static_cast<double>(bytes.size())), byte_text(expanded), limits::workbook_ratio));
}

bool Package::has(const std::string& part) const {
  return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::string Package::read(const std::string& part) const {
  zip_stat_t about;
  if (zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &about) != 0)
    refuse_damaged(fmt::format("its part {} is missing", part));
  if (about.encryption_method != ZIP_EM_NONE)
    throw InvalidInput("it is encrypted. Open it with its password, and save a copy without one.");
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), about.index, 0),
                                                               zip_fclose);
  if (!file) refuse_damaged(fmt::format("{} cannot be unzipped ({})", part, zip_strerror(archive_.get())));

  // The cells that are read from a part take about as much memory as the part itself.
  require_memory(2 * static_cast<double>(about.size), "unzipping it", "Save the sheet as CSV, or take fewer rows.");
  std::string text;
  text.reserve(about.size + XmlReader::padding.size());
  text.resize(about.size);
  // libzip verifies the checksum only when a read reaches the end, hence the second read.
  char beyond = 0;
  if (zip_fread(file.get(), text.data(), text.size()) != std::ssize(text) || zip_fread(file.get(), &beyond, 1) != 0)
    refuse_damaged(fmt::format("{} does not match its size or its checksum", part));
  return text;
}

}  // namespace foldwise
