#include "registry/elf.hpp"

#include <elf.h>

#include <cstring>
#include <foldwise/errors.hpp>

#include "system/files.hpp"

namespace foldwise {
namespace {

/// Boost.DLL's library_info also lists symbols that are only imported or local, and trusts the file's offsets.
class Image {
 public:
  explicit Image(const std::filesystem::path& library) : file_(open_to_read(library)) {
    if (!file_.bytes().starts_with(ELFMAG)) throw InvalidInput("it is not a shared library");
    header_ = at<Elf64_Ehdr>(0);
    if (header_.e_ident[EI_CLASS] != ELFCLASS64) throw InvalidInput("it is not a 64-bit library");
    part(header_.e_shoff, std::uint64_t{header_.e_shnum} * header_.e_shentsize);
    for (std::size_t index = 0; index < header_.e_phnum; ++index) {
      const auto segment = at<Elf64_Phdr>(header_.e_phoff, index);
      part(segment.p_offset, segment.p_filesz);
    }
  }

  [[nodiscard]] std::vector<std::string> exports() const {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < header_.e_shnum; ++index) {
      const auto section = at<Elf64_Shdr>(header_.e_shoff, index);
      if (section.sh_type != SHT_DYNSYM) continue;
      const auto strings = at<Elf64_Shdr>(header_.e_shoff, section.sh_link);
      for (std::size_t entry = 0; entry < section.sh_size / sizeof(Elf64_Sym); ++entry) {
        const auto symbol = at<Elf64_Sym>(section.sh_offset, entry);
        if (symbol.st_shndx == SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
        const std::string_view rest = part(strings.sh_offset + symbol.st_name, strings.sh_size - symbol.st_name);
        names.emplace_back(rest.substr(0, rest.find('\0')));
      }
    }
    return names;
  }

 private:
  std::string_view part(std::uint64_t offset, std::uint64_t size) const {
    if (offset > file_.bytes().size() || size > file_.bytes().size() - offset)
      throw InvalidInput("the file is truncated");
    return file_.bytes().substr(offset, size);
  }

  template <class Struct>
  [[nodiscard]] Struct at(std::uint64_t offset, std::size_t index = 0) const {
    Struct value;
    std::memcpy(&value, part(offset + index * sizeof value, sizeof value).data(), sizeof value);
    return value;
  }

  Mapping file_;
  Elf64_Ehdr header_{};
};

}  // namespace

void require_whole_library(const std::filesystem::path& library) { const Image image(library); }

std::vector<std::string> exported_symbols(const std::filesystem::path& library) { return Image(library).exports(); }

}  // namespace foldwise
