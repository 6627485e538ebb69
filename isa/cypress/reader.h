#pragma once

#include "isa/cypress/program.h"

namespace halfwave::cypress {

// Whether the text is for a VLIW GPU at all. Cayman's is too, so that ReadProgram can refuse it by name.
bool LooksLikeEvergreen(const Source& source);

// One kernel of a listing in LLVM's or AMD's syntax, checked and laid out. Throws InputError.
Program ReadProgram(const std::shared_ptr<const Source>& source,
                    const std::optional<std::string>& entry = {});

// The kernels of a listing, not yet finished.
std::vector<Program> ReadLlvmListing(const std::shared_ptr<const Source>& source);
std::vector<Program> ReadAmdListing(const std::shared_ptr<const Source>& source);

}  // namespace halfwave::cypress
