#pragma once

#include <memory>
#include <string>

#include "isa/source.h"

namespace halfwave::rdna2 {

// True for an ELF file, and for the bundle that hipcc wraps them in.
bool IsCodeObject(std::string_view bytes);

// A linked (.hsaco) or relocatable code object as a listing, with its descriptors, data and metadata.
// The source is named after the file, with " (disassembled)" added. Throws InputError.
std::shared_ptr<const Source> DisassembleCodeObject(const std::string& name, std::string bytes);

// The text of a file, or if it is a code object, its disassembly.
std::shared_ptr<const Source> LoadListing(const std::string& path);

}  // namespace halfwave::rdna2
