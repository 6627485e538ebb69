// Branches, calls, the mode register, and the scalar instructions that change no value.

#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {
namespace {

using enum Op;

constexpr unsigned kShMemBases = 15;
constexpr unsigned kShaderCycles = 29;

uint32_t HardwareRegister(Crew& crew, unsigned wave, unsigned id) {
  switch (id) {
    case HardwareField::Mode: return crew.waves[wave].mode.bits;
    case HardwareField::FlatScratchLo: return crew.Scalar(FileLayout::kFlatScratch, wave);
    case HardwareField::FlatScratchHi: return crew.Scalar(FileLayout::kFlatScratch + 1, wave);
    case kShMemBases: return kSharedAperture | kPrivateAperture >> 16;
    case kShaderCycles: return static_cast<uint32_t>(crew.waves[wave].executed) & LowBits(20);
    default: {
      // STATUS: SCC, EXECZ, VCCZ, IN_WG and VALID.
      const auto bit = [](bool set, unsigned at) { return set ? 1U << at : 0; };
      return crew.Scalar(kScc, wave) | bit(crew.Mask(kExec, wave) == 0, 9) |
             bit(crew.Mask(kVcc, wave) == 0, 10) | bit(crew.waves[wave].group->waves.size() > 1, 11) |
             bit(true, 16);
    }
  }
}

// job.parameter is the instruction's hwreg().
void GetRegister(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const HardwareField field = UnpackHwreg(job.parameter);
  for (const unsigned wave : SetBits(crew.running)) {
    crew.file[job.out + wave] = BitField(HardwareRegister(crew, wave, field.id), field.first_bit, field.bits);
  }
}

void SetRegister(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const HardwareField field = UnpackHwreg(job.parameter);
  const uint32_t mask = LowBits(field.bits) << field.first_bit;
  for (const unsigned wave : SetBits(crew.running)) {
    uint32_t& bits =
        field.id == HardwareField::Mode
            ? crew.waves[wave].mode.bits
            : crew.Scalar(FileLayout::kFlatScratch + (field.id - HardwareField::FlatScratchLo), wave);
    bits = (bits & ~mask) | (crew.file[job.in[0].at + wave] << field.first_bit & mask);
  }
}

void LowerGetRegister(Lowering& lowering) {
  const uint32_t hwreg = lowering.inst().Get(Field::Simm16);
  const unsigned id = UnpackHwreg(hwreg).id;
  if (id == kShaderCycles) {
    lowering.Assume(kClockAssumption);
  } else if (id != HardwareField::Mode && id != HardwareField::Status && id != kShMemBases &&
             id != HardwareField::FlatScratchLo && id != HardwareField::FlatScratchHi) {
    RefuseLine("{} cannot be read: it tells of traps, or of where and when the wave runs",
               ImmediateText(hwreg, Immediate::Hwreg));
  }
  lowering.Emit(
      {.run = GetRegister, .out = lowering.ScalarOutput(lowering.inst().dst()), .parameter = hwreg});
}

void LowerSetRegister(Lowering& lowering, uint32_t hwreg, LaneInput value) {
  const unsigned id = UnpackHwreg(hwreg).id;
  if (id != HardwareField::Mode && id != HardwareField::FlatScratchLo && id != HardwareField::FlatScratchHi) {
    RefuseLine("{} cannot be written: only the mode and flat scratch registers can",
               ImmediateText(hwreg, Immediate::Hwreg));
  }
  lowering.Emit({.run = SetRegister, .in = {value}, .parameter = hwreg});
  if (id == HardwareField::Mode) lowering.exit.kind = Exit::Kind::Yield;
}

void LowerModeField(Lowering& lowering, uint32_t first_bit) {
  constexpr uint32_t kFourBits = 3 << 11;
  LowerSetRegister(lowering, HardwareField::Mode | first_bit << 6 | kFourBits,
                   lowering.Constant(lowering.inst().Get(Field::Simm16)));
}

// Both instructions of a subvector loop. job.out keeps the half of EXEC that is waiting.
void Subvector(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned wave : SetBits(crew.running)) {
    uint32_t& low = crew.Scalar(kExec, wave);
    uint32_t& high = crew.Scalar(kExec + 1, wave);
    uint32_t& saved = crew.file[job.out + wave];
    bool jumps = false;
    if (crew.machine.InstructionOf(job).op == s_subvector_loop_begin) {
      jumps = low == 0 && high == 0;
      if (!jumps) saved = low == 0 ? 0 : std::exchange(high, 0);
    } else if (high != 0) {
      low = saved;
    } else if (saved != 0) {
      high = std::exchange(saved, std::exchange(low, 0));
      jumps = true;
    }
    crew.Scalar(FileLayout::kBranchFlag, wave) = jumps ? 1 : 0;
  }
}

void LowerBranch(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const OpInfo& info = inst.info();
  Exit& exit = lowering.exit;
  // No debugger is attached, so its branches fall through.
  exit.kind = info.name.starts_with("s_cbranch_cdbg") ? Exit::Kind::Next : Exit::Kind::Branch;
  exit.target = inst.target;
  if (inst.op == s_branch) return;
  const bool subvector = inst.dst().present();
  if (subvector) lowering.Emit({.run = Subvector, .out = lowering.ScalarOutput(inst.dst())});
  const Reg condition = subvector             ? FileLayout::kBranchFlag
                        : info.Has(kReadsScc) ? kScc
                        : info.Has(kReadsVcc) ? kVcc
                                              : kExec;
  exit.condition = lowering.layout.Scalar(condition);
  exit.condition_words =
      static_cast<uint8_t>(condition == kVcc || condition == kExec ? Halves(lowering.wave()) : 1);
  exit.when_zero = inst.op == s_cbranch_scc0 || inst.op == s_cbranch_vccz || inst.op == s_cbranch_execz;
}

// A message asks for room, or orders the wave's outputs, and so changes no value.
void LowerMessage(Lowering& lowering) {
  constexpr uint32_t kGs = 2;
  constexpr uint32_t kGsDone = 3;
  constexpr uint32_t kOrderedPsDone = 7;
  const uint32_t message = lowering.inst().Get(Field::Simm16);
  const uint32_t kind = BitField(message, 0, 4);
  if (kind != kGs && kind != kGsDone && kind != kOrderedPsDone && kind != kMessageGsAllocReq)
    RefuseLine("{} cannot be sent: it is for a trap handler or debugger",
               ImmediateText(message, Immediate::Sendmsg));
  if (kind == kGs)
    lowering.Assume("no stage follows this one, so emitting a vertex or cutting a strip does nothing");
}

LaneInput AddressOf(Lowering& lowering, InstructionIndex index) {
  return lowering.Constant(Bits(lowering.machine.code + lowering.machine.program.offsets[index]));
}

void LowerJump(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  EmitScalarMove(lowering, lowering.layout.Scalar(FileLayout::kJumpTarget),
                 inst.op == s_call_b64 ? AddressOf(lowering, inst.target)
                                       : lowering.ScalarInput(inst.src(0), Type::B64));
  EmitScalarMove(lowering, lowering.ScalarOutput(inst.dst()), AddressOf(lowering, lowering.index() + 1));
  lowering.exit.kind = Exit::Kind::Jump;
}

}  // namespace

void RaiseIllegalInstruction(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  crew.machine.Fault(job.instruction, crew.waves[*SetBits(crew.running)],
                     "this instruction must never be reached");
}

void LowerControl(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  switch (inst.op) {
    case s_trap:
    case s_rfe_b64:
    case s_sethalt:
    case s_setkill:
    case s_sendmsghalt:
    case s_endpgm_saved:
      RefuseLine("{} cannot be run: it is for a trap handler or debugger", inst.info().name);
    case s_sendmsg: return LowerMessage(lowering);
    case s_code_end: return lowering.Emit({.run = RaiseIllegalInstruction});
    case s_getpc_b64:
      return EmitScalarMove(lowering, lowering.ScalarOutput(inst.dst()),
                            AddressOf(lowering, lowering.index() + 1));
    case s_getreg_b32: return LowerGetRegister(lowering);
    case s_setreg_b32:
    case s_setreg_imm32_b32:
      return LowerSetRegister(lowering, inst.Get(Field::Simm16),
                              lowering.ScalarInput(inst.src(0), Type::B32));
    case s_round_mode: return LowerModeField(lowering, 0);
    case s_denorm_mode: return LowerModeField(lowering, 4);
    default: break;
  }
  switch (inst.info().timing) {
    case Class::Branch: return LowerBranch(lowering);
    case Class::Jump: return LowerJump(lowering);
    case Class::Barrier: lowering.exit.kind = Exit::Kind::Barrier; return;
    case Class::End: lowering.exit.kind = Exit::Kind::End; return;
    case Class::Wait:
      if (inst.src(0).IsRegister())
        RefuseLine("{} cannot be run with a count in a register; write null", inst.info().name);
      return;
    default:
      // The other Sopp instructions are hints, and memory is always coherent here.
      if (inst.info().format != Format::Sopp && inst.op != s_version) LowerScalar(lowering);
  }
}

}  // namespace halfwave::rdna2
