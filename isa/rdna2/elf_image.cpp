#include "isa/rdna2/elf_image.h"

#include <gelf.h>

#include <cstring>
#include <memory>

#include "isa/bits.h"
#include "isa/data_directives.h"

namespace halfwave::rdna2 {
namespace {

// Numbers from LLVM's "User Guide for AMDGPU Backend".
constexpr unsigned kMetadataNote = 32;
constexpr unsigned kVersion2Kernel = 10;  // A symbol type.
enum RelocationType : uint8_t {
  Abs64 = 3,
  Rel64 = 5,
  GotLow = 8,
  GotHigh = 9,
  RelLow = 10,
  RelHigh = 11,
  Relative64 = 13
};

// By the low byte of e_flags, from 0x20.
constexpr auto kChips = std::to_array<std::string_view>({
    // clang-format off
    "gfx600", "gfx601", "gfx700", "gfx701", "gfx702", "gfx703", "gfx704", "", "gfx801", "gfx802", "gfx803",
    "gfx810", "gfx900", "gfx902", "gfx904", "gfx906", "gfx908", "gfx909", "gfx90c", "gfx1010", "gfx1011",
    "gfx1012", "gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx602", "gfx705", "gfx805", "gfx1035", "gfx1034",
    "gfx90a", "gfx940", "gfx1100", "gfx1013", "gfx1150", "gfx1103", "gfx1036", "gfx1101", "gfx1102", "gfx1200",
    "", "gfx1151", "gfx941", "gfx942", "", "gfx1201", "gfx950", "", "gfx9", "gfx1010", "gfx1030", "gfx11",
    "gfx1152",
    // clang-format on
});

template <class T>
T* Checked(T* result) {
  if (result == nullptr) RefuseLine("the ELF file is broken: {}", elf_errmsg(-1));
  return result;
}

class Loader {
 public:
  explicit Loader(std::string& bytes) : elf_(nullptr, &elf_end) {
    elf_version(EV_CURRENT);
    elf_.reset(Checked(elf_memory(bytes.data(), bytes.size())));
    Checked(gelf_getehdr(elf_.get(), &header_));
  }

  ElfImage Run() {
    if (header_.e_machine != EM_AMDGPU) RefuseLine("this ELF file is not for an AMD GPU");
    const size_t chip = (header_.e_flags & 0xff) - size_t{0x20};
    if (chip >= kChips.size() || kChips[chip].empty())
      RefuseLine("this code object is for machine {:#x}, but halfwave models RDNA2 (gfx103x)",
                 header_.e_flags & 0xff);
    image_.chip = kChips[chip];
    ForEach([this](Elf_Scn* section, const GElf_Shdr& about) { Place(section, about); });
    ForEach([this](Elf_Scn* section, const GElf_Shdr& about) {
      if (about.sh_type == SHT_SYMTAB || about.sh_type == SHT_DYNSYM) ReadSymbols(section, about);
      if (about.sh_type == SHT_NOTE) ReadNotes(section);
      if (about.sh_type == SHT_RELA) Relocate(section, about);
    });
    if (!table_.bytes.empty()) image_.sections.push_back(std::move(table_));
    return std::move(image_);
  }

 private:
  template <class Visit>
  void ForEach(Visit visit) {
    constexpr size_t kMaxSections = 65536;
    GElf_Shdr about;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      if (elf_ndxscn(section) > kMaxSections) RefuseLine("the file has more than {} sections", kMaxSections);
      visit(section, *Checked(gelf_getshdr(section, &about)));
    }
  }

  bool IsLinked() const { return header_.e_type != ET_REL; }

  // The sections of a file that is not linked have no addresses yet, and get them here.
  void Place(Elf_Scn* section, const GElf_Shdr& about) {
    const bool zeros = about.sh_type == SHT_NOBITS;
    if ((about.sh_flags & SHF_ALLOC) == 0 || (about.sh_type != SHT_PROGBITS && !zeros)) return;
    if (about.sh_size > kMaxDataBytes - total_bytes_)
      RefuseLine("the sections take more than {} MiB", kMaxDataBytes >> 20);
    total_bytes_ += about.sh_size;
    ElfImage::Section placed{IsLinked() ? about.sh_addr : table_.address,
                             (about.sh_flags & SHF_EXECINSTR) != 0, (about.sh_flags & SHF_WRITE) != 0};
    if (zeros) {
      placed.bytes.resize(about.sh_size);
    } else if (about.sh_size != 0) {
      const Elf_Data* data = Checked(elf_rawdata(section, nullptr));
      placed.bytes.assign(static_cast<const char*>(data->d_buf), data->d_size);
    }
    table_.address = AlignUp<uint64_t>(placed.address + placed.bytes.size() + 1, 256);
    placed_[elf_ndxscn(section)] = image_.sections.size();
    image_.sections.push_back(std::move(placed));
  }

  std::optional<uint64_t> AddressOf(const GElf_Sym& symbol) const {
    const auto found = placed_.find(symbol.st_shndx);
    if (found == placed_.end()) return std::nullopt;
    return symbol.st_value + (IsLinked() ? 0 : image_.sections[found->second].address);
  }

  std::string NameOf(const GElf_Sym& symbol, const GElf_Shdr& table) const {
    return Checked(elf_strptr(elf_.get(), table.sh_link, symbol.st_name));
  }

  void ReadSymbols(Elf_Scn* section, const GElf_Shdr& about) {
    Elf_Data* data = Checked(elf_getdata(section, nullptr));
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
      const unsigned type = GELF_ST_TYPE(symbol.st_info);
      const auto address = AddressOf(symbol);
      const bool function = type == STT_FUNC || type == kVersion2Kernel;
      if (!address || (!function && type != STT_OBJECT)) continue;
      std::string name = NameOf(symbol, about);
      if (names_.emplace(name, *address).second)
        image_.symbols.insert({*address, {std::move(name), function, symbol.st_size}});
    }
  }

  void ReadNotes(Elf_Scn* section) {
    Elf_Data* data = Checked(elf_getdata(section, nullptr));
    GElf_Nhdr note;
    size_t name = 0;
    size_t content = 0;
    for (size_t at = 0; (at = gelf_getnote(data, at, &note, &name, &content)) != 0;) {
      if (note.n_type == kMetadataNote)
        image_.metadata.assign(static_cast<const char*>(data->d_buf) + content, note.n_descsz);
    }
  }

  // The place in a table of addresses, as the linker would have made it.
  uint64_t TableEntry(uint64_t address) {
    const uint64_t entry = table_.address + table_.bytes.size();
    table_.bytes.append(8, '\0');
    image_.pointers[entry] = address;
    return entry;
  }

  void Relocate(Elf_Scn* section, const GElf_Shdr& about) {
    const auto target = placed_.find(about.sh_info);
    if (!IsLinked() && target == placed_.end()) return;
    Elf_Scn* symbols = Checked(elf_getscn(elf_.get(), about.sh_link));
    Elf_Data* data = Checked(elf_getdata(section, nullptr));
    GElf_Rela relocation;
    GElf_Shdr table;
    GElf_Sym symbol;
    for (int i = 0; gelf_getrela(data, i, &relocation) != nullptr; ++i) {
      const auto type = GELF_R_TYPE(relocation.r_info);
      Checked(gelf_getsym(elf_getdata(symbols, nullptr), static_cast<int>(GELF_R_SYM(relocation.r_info)),
                          &symbol));
      const auto address = type == Relative64 ? 0 : AddressOf(symbol);
      const auto addend = static_cast<uint64_t>(relocation.r_addend);
      const uint64_t place = relocation.r_offset + (IsLinked() ? 0 : image_.sections[target->second].address);
      if (!address) {
        image_.undefined.push_back(NameOf(symbol, *Checked(gelf_getshdr(symbols, &table))));
      } else if (type == Abs64 || type == Relative64) {
        image_.pointers[place] = *address + addend;
      } else if (type >= GotLow && type <= RelHigh && !IsLinked()) {
        const uint64_t distance = (type <= GotHigh ? TableEntry(*address) : *address) + addend - place;
        Patch(image_.sections[target->second].bytes, relocation.r_offset,
              type % 2 == 1 ? distance >> 32 : distance);
      } else if (type != Rel64) {  // That one leads from a descriptor to its code, which the names show too.
        RefuseLine("relocations of type {} are not supported", type);
      }
    }
  }

  static void Patch(std::string& bytes, uint64_t offset, uint64_t value) {
    if (bytes.size() < 4 || offset > bytes.size() - 4) RefuseLine("a relocation lies outside its section");
    std::memcpy(&bytes[offset], &value, 4);
  }

  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  GElf_Ehdr header_{};
  ElfImage image_;
  ElfImage::Section table_;
  std::map<size_t, size_t> placed_;  // From the file's section number to the image's.
  std::map<std::string, uint64_t> names_;
  uint64_t total_bytes_ = 0;
};

}  // namespace

ElfImage LoadElf(std::string bytes) { return Loader(bytes).Run(); }

}  // namespace halfwave::rdna2
