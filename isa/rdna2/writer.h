#pragma once

#include "isa/rdna2/listing.h"

namespace halfwave::rdna2 {

// The program as a listing that llvm-mc assembles, and that reads back with the same code, stage, data and
// metadata. What assembly has no directive for stands in comments that start with "halfwave:".
std::string WriteListing(const Program& program);

// Takes in such a comment, given the text after its semicolon. Other comments change nothing. Throws
// LineError.
void ReadListingNote(std::string_view comment, Listing::Kernel& kernel);

}  // namespace halfwave::rdna2
