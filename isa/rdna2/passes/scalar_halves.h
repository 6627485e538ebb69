#pragma once

// What the passes share that keep FP16 constants in SGPRs.

#include "isa/rdna2/passes/def_use.h"

namespace halfwave::rdna2::passes {

// A v_cvt_f16_f32 of an SGPR, with no modifier.
bool ConvertsScalar(const Node& node);
// Says why a conversion to FP16 that is not of that kind has to stay.
void NoteOtherConversions(Kernel& kernel);

// The readers of one dword of a scalar load.
struct DwordReaders {
  std::vector<Site> conversions;
  bool needs_fp32 = false;
};
// Empty unless the site is a plain scalar load, and could do the conversion of one of them.
std::vector<DwordReaders> ReadersOf(Kernel& kernel, const DefUse& def_use, const FloatModes& modes,
                                    Site load);

// Turns the conversions into copies from the halves of `packed`, the first dword's from half `first_half`.
// Returns how many there were.
unsigned CopyFromHalves(Kernel& kernel, std::span<const DwordReaders> dwords, const Values& packed,
                        unsigned first_half);

// Whether a packed source can read these two scalar halves, and with which operand and op_sel bits.
struct ScalarPair {
  Input input;
  bool low_from_high = false;
  bool high_from_high = false;
};
std::optional<ScalarPair> PairScalars(const Kernel& kernel, const DefUse& def_use, const Input& low,
                                      const Input& high);

enum class Forwarded : uint8_t { Copies, Conversions };
// Makes the readers of such values read the SGPR itself, as far as the constant bus allows, and drops what
// that leaves unused. Returns the number of operands changed.
unsigned ForwardScalars(Kernel& kernel, Forwarded what);

}  // namespace halfwave::rdna2::passes
