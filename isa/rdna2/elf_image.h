#pragma once

// An AMDGPU ELF file, loaded: its sections at their addresses, with the relocations applied.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace halfwave::rdna2 {

struct ElfImage {
  struct Section {
    uint64_t address = 0;
    bool is_code = false;
    bool is_writable = false;
    std::string bytes;
  };
  struct Symbol {
    std::string name;
    bool is_function = false;
    uint64_t size = 0;
  };

  std::string chip;
  std::vector<Section> sections;
  std::multimap<uint64_t, Symbol> symbols;  // By address.
  std::map<uint64_t, uint64_t> pointers;    // From where an address is kept, to that address.
  std::vector<std::string> undefined;       // Symbols that relocations name and the file lacks.
  std::string metadata;                     // MessagePack.
};

// Throws LineError with what is wrong.
ElfImage LoadElf(std::string bytes);

}  // namespace halfwave::rdna2
