#pragma once

#include <optional>
#include <string>

#include "isa/cypress/bundle.h"

namespace halfwave::cypress {

// A bundle reads its GPRs in three cycles, one address for each channel in each cycle.
// Returns what the bundle's own bank swizzles break, and in which slot.
struct PortConflict {
  unsigned slot;
  std::string message;
};
std::optional<PortConflict> FindPortConflict(const Bundle& bundle);

// Sets bank swizzles under which every read gets a port. False if there are none.
bool ChooseSwizzles(Bundle& bundle);

// Whether the locked constants come from at most two xy or zw pairs.
bool ConstantsFit(const Bundle& bundle);

// Constants of any kind, of which slot t may read two.
unsigned ConstantSources(const Operation& operation);

}  // namespace halfwave::cypress
