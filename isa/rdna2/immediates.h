#pragma once

// Operands that are neither registers nor constants: wait counts, messages, hardware registers,
// attributes and export targets.

#include <string>

#include "isa/rdna2/instruction.h"
#include "isa/scanner.h"

namespace halfwave::rdna2 {

// Reads any kind but Immediate::Target.
uint32_t ParseImmediate(Scanner& text, Immediate kind);
std::string ImmediateText(uint32_t value, Immediate kind);

enum class Counter : uint8_t { Vm, Exp, Lgkm, Vs, Count };
using WaitCounts = EnumArray<Counter, uint8_t>;
// The largest count of each counter. Waiting for it waits for nothing.
inline constexpr WaitCounts kNoWait = {{63, 7, 63, 63}};

// The counts that an instruction waits for, taking any register operand as zero.
WaitCounts WaitsOf(const Instruction& inst);
// The immediate of s_waitcnt, which has no Vs.
uint32_t PackWaitcnt(const WaitCounts& counts);

struct HardwareField {
  enum Id : uint8_t { Mode = 1, Status = 2, FlatScratchLo = 20, FlatScratchHi = 21 };
  unsigned id;
  unsigned first_bit;
  unsigned bits;
};
HardwareField UnpackHwreg(uint32_t value);

inline constexpr uint32_t kMessageGsAllocReq = 9;

// Numbers of export targets.
inline constexpr uint32_t kTargetMrtz = 8;
inline constexpr uint32_t kTargetNull = 9;
inline constexpr uint32_t kTargetPos0 = 12;
inline constexpr uint32_t kTargetPrim = 20;
inline constexpr uint32_t kTargetParam0 = 32;
inline constexpr uint32_t kTargetCount = 64;

// Empty for a reserved target.
std::string ExportTargetName(uint32_t target);
uint32_t ParseExportTarget(Scanner& text);

inline constexpr uint32_t kLastAttribute = 32;
void ParseAttribute(Scanner& text, Instruction& inst);
std::string AttributeText(const Instruction& inst);
inline constexpr auto kInterpSources = std::to_array<std::string_view>({"p10", "p20", "p0"});

}  // namespace halfwave::rdna2
