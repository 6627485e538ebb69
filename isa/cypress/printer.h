#pragma once

#include <string>

#include "isa/cypress/program.h"

namespace halfwave::cypress {

// All in AMD's clause syntax.
std::string Print(const Operation& operation, unsigned slot);
std::string Print(const Fetch& fetch);
// Without its clause.
std::string Print(const Control& control);
// Reading this text gives the same program.
std::string Print(const Program& program);

}  // namespace halfwave::cypress
