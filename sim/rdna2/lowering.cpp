#include "sim/rdna2/lowering.h"

#include <algorithm>
#include <cstring>

#include "isa/lists.h"
#include "isa/rdna2/liveness.h"
#include "models/rdna2/estimate.h"
#include "sim/rdna2/quick_jobs.h"

namespace halfwave::rdna2 {
namespace {

constexpr size_t kRefusalsShown = 20;

// job.parameter is the code of the mask register.
void MaskIsZero(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned wave : SetBits(crew.running))
    crew.file[job.out + wave] = crew.Mask(Reg{} + job.parameter, wave) == 0 ? 1 : 0;
}

// M0 holds the address, and above it the type: unsigned or, plus four, signed byte, short or dword.
void ReadLdsDirect(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned wave : SetBits(crew.running)) {
    const uint32_t m0 = crew.Scalar(kM0, wave);
    const uint32_t address = m0 & 0xffff;
    const uint32_t bytes = 1U << std::min(BitField(m0, 16, 2), 2U);
    const std::vector<uint8_t>& lds = crew.waves[wave].group->lds;
    uint32_t value = 0;
    if (address + bytes <= lds.size()) std::memcpy(&value, &lds[address], bytes);
    crew.file[job.out + wave] =
        BitField(m0, 18, 1) != 0 ? static_cast<uint32_t>(SignExtend(value, 8 * bytes)) : value;
  }
}

// A wave64's shared VGPR is one row that both halves see. The upper half writes last.
void ShareHalves(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned wave : SetBits(crew.running)) {
    uint32_t* low = crew.Row(job.out, wave);
    uint32_t* high = crew.Row(job.out, wave + crew.size);
    for (const unsigned lane : SetBits(crew.exec[wave + crew.size])) low[lane] = high[lane];
    std::copy_n(low, kRowLanes, high);
  }
}

void LowerInstruction(Lowering& lowering) {
  const OpInfo& info = lowering.inst().info();
  if (info.IsValu()) return LowerValu(lowering);
  switch (info.timing) {
    case Class::Smem: return LowerScalarMemory(lowering);
    case Class::Vmem: return LowerVectorMemory(lowering);
    case Class::Lds: return LowerLds(lowering);
    case Class::Export: return LowerExport(lowering);
    default: return LowerControl(lowering);
  }
}

bool Polls(const Instruction& inst) {
  return inst.op == Op::s_sleep || inst.info().Has(kGdsOnly) ||
         (inst.dst().present() && (inst.Has(Field::Glc) || inst.Has(Field::Dlc) || inst.Has(Field::Gds)));
}

uint32_t VgprsToHold(const Program& program) {
  const bool indexes = std::ranges::any_of(program.code, [](const Instruction& inst) {
    return inst.info().IsValu() && inst.info().Has(kIndexed);
  });
  // A wave starts with up to three work-item ids, whether or not the code names them.
  return indexes ? kVgprCount : std::max(CountRegisters(program).vgprs, 3U);
}

void JoinIntoStretches(const Program& program, std::vector<Stretch>& stretches) {
  std::vector<bool> is_target(program.size() + 1);
  is_target.back() = true;
  for (const Instruction& inst : program.code) {
    if (inst.target != kNoInstruction) is_target[inst.target] = true;
  }
  for (InstructionIndex i = program.size(); i-- > 0;) {
    Stretch& stretch = stretches[i];
    if (stretch.exit.kind != Exit::Kind::None) continue;
    stretch.exit.kind = Exit::Kind::Next;
    if (is_target[i + 1] || stretch.exit.writes_exec) continue;
    const Stretch& rest = stretches[i + 1];
    stretch = {stretch.first_job, rest.end_job, rest.end, stretch.polls || rest.polls, rest.exit};
  }
}

}  // namespace

Lowering::Lowering(Machine& target, Executable& result)
    : machine(target), layout(result.layout), result_(result) {
  BindFloats(semantics);
  BindConversions(semantics);
  BindIntegers(semantics);
  BindComparisons(semantics);
  BindDivision(semantics);
  BindRare(semantics);
}

void Lowering::Begin(InstructionIndex index) {
  index_ = index;
  temporaries_ = 0;
  exit = {.writes_exec = WritesExec(inst())};
}

void Lowering::Emit(LaneJob job) {
  job.instruction = index_;
  result_.jobs.push_back(job);
}

void Lowering::Assume(std::string_view assumption) {
  if (std::ranges::count(result_.assumptions, assumption) == 0) result_.assumptions.emplace_back(assumption);
}

uint32_t Lowering::NewTemporary() {
  if (temporaries_ == FileLayout::kTemporaries)
    throw std::logic_error("an instruction needs too many temporaries");
  return FileLayout::Temporary(temporaries_++);
}

LaneInput Lowering::Constant(uint64_t bits) {
  const uint32_t low = layout.Constant(static_cast<uint32_t>(bits));
  return {low, layout.Constant(static_cast<uint32_t>(bits >> 32)) - low};
}

LaneInput Lowering::ScalarInput(const Operand& operand, Type type) {
  const Reg reg = operand.reg;
  if (!operand.present() || reg == kNull) return Constant(0);
  if (reg.IsScalar()) return ScalarRegister(reg);
  if (operand.IsConstant() && type == Type::Mask) {
    const uint64_t bits = ConstantBits(operand, wave() == WaveSize::Wave64 ? Type::B64 : Type::B32);
    RowMasks masks;
    for (uint32_t row = 0; row < kRows; ++row)
      masks[row] = static_cast<uint32_t>(row < layout.waves() ? bits : bits >> 32);
    return {layout.Table(masks), 0, LaneInput::kNextWord};
  }
  if (operand.IsConstant()) return Constant(ConstantBits(operand, type));
  if (reg >= kSharedBase && reg <= kPrivateLimit) {
    const uint64_t aperture = reg <= kSharedLimit ? kSharedAperture : kPrivateAperture;
    return Constant(aperture << 32 | (reg == kSharedLimit || reg == kPrivateLimit ? ~0U : 0));
  }
  if (reg == kPopsExitingWaveId)
    RefuseLine("src_pops_exiting_wave_id cannot be run: ordered pixel shading is not modelled");
  if (type == Type::Mask) RefuseLine("{} cannot be run as a lane mask", OperandName(operand));
  const uint32_t word = layout.Scalar(reg);
  if (reg == kLdsDirect) Emit({.run = ReadLdsDirect, .out = word});
  if (reg == kVccz || reg == kExecz)
    Emit({.run = MaskIsZero, .out = word, .parameter = (reg == kVccz ? kVcc : kExec).code});
  return {word, layout.Constant(0) - word, LaneInput::kNextWord};
}

LaneInput Lowering::VectorInput(const Operand& operand, Type type) {
  if (operand.IsVgpr()) return Rows(FileLayout::Vector(operand.reg));
  const LaneInput words = ScalarInput(operand, type);
  return words.step == LaneInput::kSameRow || type == Type::Mask ? words : Broadcast(words, Dwords(type));
}

LaneInput Lowering::Broadcast(LaneInput words, unsigned dwords) {
  // The dwords of a wide value must have the same step, so they take all rows.
  const uint16_t step = dwords == 1 ? FileLayout::StepOf(temporaries_) : LaneInput::kNextRow;
  const LaneInput rows = {FileLayout::Temporary(temporaries_), kRegisterWords, step};
  for (unsigned dword = 0; dword < dwords; ++dword, words.at += words.high) {
    Emit({.run = machine.transfer.broadcast,
          .in = {words},
          .out = NewTemporary(),
          .mask_out = step,
          .parameter = layout.waves()});
  }
  return rows;
}

// Outside a trap handler, writes to its temporaries are dropped.
uint32_t Lowering::ScalarOutput(const Operand& operand) const {
  const bool dropped = !operand.IsRegister() || (operand.reg >= kTtmp && operand.reg < kM0);
  return layout.Scalar(dropped ? FileLayout::kSink : operand.reg);
}

Executable Lower(Machine& machine) {
  const Program& program = machine.program;
  Executable result{FileLayout(program.wave, VgprsToHold(program))};
  Lowering lowering(machine, result);
  const Reg first_shared = Vgpr(PrivateVgprs(program));
  std::string refusals;
  size_t refused = 0;
  for (InstructionIndex i = 0; i < program.size(); ++i) {
    const Instruction& inst = program.code[i];
    const auto first_job = static_cast<uint32_t>(result.jobs.size());
    lowering.Begin(i);
    try {
      LowerInstruction(lowering);
    } catch (const LineError& error) {
      if (++refused <= kRefusalsShown) AppendItem(refusals, program.Describe(i, error.what()), "\n");
      if (refused > kRefusalsShown)
        refusals += fmt::format("{}{}", refused == kRefusalsShown + 1 ? "\nand likewise lines " : ", ",
                                Number(inst.line));
    }
    for (unsigned dword = 0; inst.dst().IsVgpr() && dword < inst.dst().dwords; ++dword) {
      if (inst.dst().reg + dword >= first_shared)
        lowering.Emit({.run = ShareHalves, .out = FileLayout::Vector(inst.dst().reg + dword)});
    }
    result.stretches.push_back(
        {first_job, static_cast<uint32_t>(result.jobs.size()), i + 1, Polls(inst), lowering.exit});
  }
  if (refused != 0) throw InputError(refusals);
  JoinIntoStretches(program, result.stretches);
  AddQuickJobs(program, lowering.semantics, result);
  return result;
}

}  // namespace halfwave::rdna2
