#pragma once

#include <optional>

#include "isa/rdna2/program.h"

namespace halfwave::rdna2 {

// The wave size that the metadata or else the lane masks show, if they show one.
std::optional<WaveSize> InferWaveSize(const Metadata& metadata, std::span<const Instruction> code);

}  // namespace halfwave::rdna2
