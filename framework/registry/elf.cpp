#include "registry/elf.hpp"

#include <gelf.h>

#include <foldwise/errors.hpp>
#include <memory>

#include "system/files.hpp"

namespace foldwise {
namespace {

/// A library opened with libelf. Boost.DLL's library_info does not suit: it also lists imported and local symbols, and
/// it trusts the file's offsets.
class Image {
 public:
  explicit Image(const std::filesystem::path& library) : file_(open_to_read(library)), elf_(open(file_), elf_end) {
    if (elf_kind(elf_.get()) != ELF_K_ELF) throw InvalidInput("it is not a shared library");
    const Elf64_Ehdr* header = elf64_getehdr(elf_.get());
    if (header == nullptr) throw InvalidInput("it is not a 64-bit library");
    require_part(header->e_shoff, std::uint64_t{header->e_shnum} * header->e_shentsize);
    for (int index = 0; index < header->e_phnum; ++index) {
      GElf_Phdr segment{};
      if (gelf_getphdr(elf_.get(), index, &segment) == nullptr) throw InvalidInput("the file is truncated");
      require_part(segment.p_offset, segment.p_filesz);
    }
  }

  [[nodiscard]] std::vector<std::string> exports() const {
    std::vector<std::string> names;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      const Elf64_Shdr* header = elf64_getshdr(section);
      if (header == nullptr || header->sh_type != SHT_DYNSYM) continue;
      GElf_Sym symbol{};
      for (int entry = 0; gelf_getsym(elf_getdata(section, nullptr), entry, &symbol) != nullptr; ++entry) {
        const char* name = elf_strptr(elf_.get(), header->sh_link, symbol.st_name);
        if (name != nullptr && symbol.st_shndx != SHN_UNDEF && GELF_ST_BIND(symbol.st_info) != STB_LOCAL)
          names.emplace_back(name);
      }
    }
    return names;
  }

 private:
  static Elf* open(const Descriptor& file) {
    [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
    return elf_begin(file.get(), ELF_C_READ_MMAP, nullptr);
  }

  void require_part(std::uint64_t offset, std::uint64_t size) const {
    std::size_t file_size = 0;
    elf_rawfile(elf_.get(), &file_size);
    if (offset > file_size || size > file_size - offset) throw InvalidInput("the file is truncated");
  }

  Descriptor file_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
};

}  // namespace

void require_whole_library(const std::filesystem::path& library) { const Image image(library); }

std::vector<std::string> exported_symbols(const std::filesystem::path& library) { return Image(library).exports(); }

}  // namespace foldwise
