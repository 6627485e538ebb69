#pragma once

#include <span>
#include <vector>

#include "isa/cypress/program.h"

namespace halfwave::cypress {

// The machine code of a finished program. Gaps between clauses are zero.
std::vector<uint32_t> Encode(const Program& program);

// Follows the control-flow instructions from the first word to their clauses. `source` names the input in
// messages. Throws InputError.
Program Decode(std::span<const uint32_t> dwords, std::shared_ptr<const Source> source);

}  // namespace halfwave::cypress
