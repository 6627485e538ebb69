#pragma once

// Translates instructions into lane jobs. Whatever can be decided before execution is decided here:
// an instruction without modifiers becomes one job, and each modifier adds its own.

#include <vector>

#include "sim/lanes/semantics/table.h"
#include "sim/rdna2/machine.h"

namespace halfwave::rdna2 {

// How control leaves a block. A block ends at any instruction with an Exit other than None. After a Yield,
// the waves may differ in their mode or state.
struct Exit {
  enum class Kind : uint8_t { None, Next, Branch, Jump, Barrier, Yield, End };

  Kind kind = Kind::None;
  // For a conditional Branch: the scalar words that decide, and whether it is taken when they are zero.
  uint8_t condition_words = 0;
  bool when_zero = false;
  bool writes_exec = false;
  uint32_t condition = 0;
  InstructionIndex target = 0;
};

// From one instruction to the end of its block.
struct Stretch {
  uint32_t first_job = 0;
  uint32_t end_job = 0;
  InstructionIndex end = 0;
  bool polls = false;  // It may be waiting for another wave to change memory.
  Exit exit;
  // Cheaper jobs with the same effect, for when no observer needs one instruction at a time.
  uint32_t first_quick_job = first_job;
  uint32_t end_quick_job = end_job;
};

struct Executable {
  FileLayout layout;
  std::vector<LaneJob> jobs;
  std::vector<LaneJob> chain_links;
  std::vector<Stretch> stretches;  // By first instruction, since a jump can land anywhere.
  std::vector<std::string> assumptions;
};

// Throws one InputError that lists every line which cannot be run.
Executable Lower(Machine& machine);

// What the translators of each kind of instruction share.
class Lowering {
 public:
  Lowering(Machine& target, Executable& result);

  void Begin(InstructionIndex index);
  const Instruction& inst() const { return machine.program.code[index_]; }
  InstructionIndex index() const { return index_; }
  WaveSize wave() const { return machine.program.wave; }

  void Emit(LaneJob job);
  void Assume(std::string_view assumption);
  // Free again at the next instruction.
  uint32_t NewTemporary();

  LaneInput Constant(uint64_t bits);
  static LaneInput Rows(uint32_t position) { return {position, kRegisterWords, LaneInput::kNextRow}; }
  LaneInput ScalarRegister(Reg reg) const {
    return {layout.Scalar(reg), layout.waves(), LaneInput::kNextWord};
  }
  // One word a wave, or a lane mask.
  LaneInput ScalarInput(const Operand& operand, Type type);
  // One word a lane.
  LaneInput VectorInput(const Operand& operand, Type type);
  LaneInput Broadcast(LaneInput words, unsigned dwords);
  uint32_t ScalarOutput(const Operand& operand) const;

  Machine& machine;
  FileLayout& layout;
  SemanticTable semantics;
  Exit exit;  // Of the present instruction.

 private:
  Executable& result_;
  InstructionIndex index_ = 0;
  uint32_t temporaries_ = 0;
};

inline constexpr std::string_view kClockAssumption =
    "clocks count the instructions of the wave, since values are computed before their timing";

void RaiseIllegalInstruction(const LaneJob& job, LaneState& state);
// Copies 64 bits for each wave.
void EmitScalarMove(Lowering& lowering, uint32_t out, LaneInput value);

// Each throws LineError for what it cannot run.
void LowerScalar(Lowering& lowering);
void LowerControl(Lowering& lowering);
void LowerValu(Lowering& lowering);
// The present instruction does what `equivalent` would, which need have no encoding.
void LowerValuAs(Lowering& lowering, const Instruction& equivalent);
void LowerInterpolation(Lowering& lowering);
void LowerScalarMemory(Lowering& lowering);
void LowerVectorMemory(Lowering& lowering);
void LowerLds(Lowering& lowering);
void LowerExport(Lowering& lowering);

}  // namespace halfwave::rdna2
