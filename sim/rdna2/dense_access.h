#pragma once

#include "sim/rdna2/crew.h"

namespace halfwave::rdna2 {

// Short ways for a load or store of whole dwords by all lanes of an untraced crew. Each returns false, having
// done nothing, where it does not apply.
bool AccessLdsDensely(const LaneJob& job, Crew& crew);
bool AccessGlobalDensely(const LaneJob& job, Crew& crew);
bool AccessBufferDensely(const LaneJob& job, Crew& crew);

}  // namespace halfwave::rdna2
