#pragma once

#include "isa/cypress/program.h"

namespace halfwave::cypress {

// Refuses the first rule that a bundle, a clause or a branch breaks, by name and line. Throws InputError.
void CheckProgram(const Program& program);

// The slot whose result an operation with Link::Next or Link::Prev takes.
constexpr unsigned FeedingSlot(Link link, unsigned slot) { return slot + (link == Link::Prev ? 2 : 1); }

}  // namespace halfwave::cypress
