#pragma once

#include <boost/container/static_vector.hpp>
#include <span>

#include "isa/error.h"
#include "isa/rdna2/features.h"

namespace halfwave::rdna2 {

using Words = boost::container::static_vector<uint32_t, 5>;

// The instruction must have passed CheckRules.
Words Encode(const Instruction& inst);
unsigned EncodedDwords(const Instruction& inst);

struct TruncatedCode : LineError {
  TruncatedCode() : LineError(0, "the machine code ends in the middle of an instruction") {}
};

// Decodes the instruction at the front of `words` and drops its words. Throws LineError.
Instruction Decode(std::span<const uint32_t>& words, WaveSize wave, const FeatureSet& features = {});

}  // namespace halfwave::rdna2
