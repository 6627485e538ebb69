#pragma once

// Proposed extensions, which no hardware has: their names, rules and encodings.

#include <functional>
#include <string>

#include "isa/rdna2/instruction.h"

namespace halfwave::rdna2 {

enum class Feature : uint8_t { LoadCvt, HalfRegisters, ConvertOnRead, Count };

inline constexpr EnumArray<Feature, std::string_view> kFeatureNames = {
    {"loadcvt", "half-registers", "convert-on-read"}};

using FeatureSet = EnumArray<Feature, bool>;

// Throws InputError for an unknown name.
FeatureSet ParseFeatures(std::span<const std::string> names);
FeatureSet FeaturesOf(const Instruction& inst);
FeatureSet FeaturesOf(std::span<const Instruction> code);
// Throws LineError, naming the flag, if the instruction needs a feature that is off.
void RequireFeatures(const Instruction& inst, const FeatureSet& enabled);

inline bool HasProposedOperand(const Instruction& inst) {
  for (const Operand& operand : inst.operands) {
    if (operand.half || operand.convert) return true;
  }
  return false;
}

// Whether a 32-bit encoding can name this operand. VOP3 reaches every half.
bool FitsShortEncoding(const Operand& operand);
// Throws LineError if a half register or cvt() stands where it cannot.
void CheckProposedOperands(const Instruction& inst);
// With half-registers on, the short encodings of v128 and up mean high halves. Throws LineError for those.
void CheckUnambiguousEncoding(const Instruction& inst);

// An instruction with proposed operands, as the fields of the plain formats carry it.
struct EncodedOperands {
  Instruction fields;
  std::optional<uint32_t> converted_registers;  // The last dword, if any source is a cvt().
};
EncodedOperands EncodeProposedOperands(const Instruction& inst);
void DecodeProposedOperands(Instruction& inst, const FeatureSet& enabled,
                            const std::function<uint32_t()>& next_word);

}  // namespace halfwave::rdna2
