#pragma once

// Telling code for other AMD GPUs from RDNA2's.

#include <string>
#include <string_view>

#include "isa/source.h"

namespace halfwave::rdna2 {

struct Listing;

// `target` holds a name such as gfx1030 or GFX10_3. RDNA1 is noted as an assumption. Throws LineError for any
// other generation.
void CheckTarget(std::string_view target, Listing& listing);

// Says which generation a mnemonic or modifier that gfx1030 lacks belongs to. Empty if none is known.
std::string ForeignWordMessage(std::string_view lower_case_word);
// The same for the first such word in a file, with its place.
std::string FindForeignWord(const Source& source);

}  // namespace halfwave::rdna2
