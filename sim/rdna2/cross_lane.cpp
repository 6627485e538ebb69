#include "sim/rdna2/cross_lane.h"

#include <algorithm>

#include "isa/rdna2/lane_patterns.h"

namespace halfwave::rdna2 {
namespace {

using RowValues = std::array<uint32_t, kRowLanes>;

constexpr uint32_t kNoSource = kRowLanes;

struct Gathered {
  RowValues values;
  uint32_t found = 0;
};

// Zero where the source lane does not exist, or is not among `readable`.
Gathered Gather(const uint32_t* from, const uint32_t* sources, uint32_t readable) {
  Gathered row;
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
    const auto found = static_cast<uint32_t>(uint64_t{readable} >> sources[lane] & 1);
    row.values[lane] = from[sources[lane] % kRowLanes] & (0 - found);
    row.found |= found << lane;
  }
  return row;
}

void Put(uint32_t* to, const RowValues& values, uint32_t mask) {
  if (mask == ~0U) return static_cast<void>(std::ranges::copy(values, to));
  for (const unsigned lane : SetBits(mask)) to[lane] = values[lane];
}

// job.in[1] holds each lane's source, and job.in[2] the lanes of each row that may be written.
void PermuteForDpp(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const Instruction& inst = crew.machine.InstructionOf(job);
  const bool writes_zeros = inst.Has(Field::BoundCtrl) || inst.form == Form::Dpp8;
  for (const unsigned row : SetBits(crew.live_rows)) {
    const Gathered gathered = Gather(crew.Row(job.in[0], row), crew.file + job.in[1].at,
                                     inst.Has(Field::Fi) ? ~0U : crew.exec[row]);
    Put(crew.Row(job.out, row), gathered.values, ~0U);
    crew.exec[row] &= crew.file[job.in[2].at + row] & (writes_zeros ? ~0U : gathered.found);
  }
  crew.Summarise();
}

// job.parameter is the code of the base register; job.mask_out the IndexField. Out of range, reads give
// v0 and writes are dropped.
template <bool kWrites>
void CopyIndexed(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned row : SetBits(crew.live_rows)) {
    const uint32_t m0 = crew.Scalar(kM0, crew.WaveOf(row));
    const auto field = static_cast<IndexField>(job.mask_out);
    const uint64_t index =
        uint64_t{job.parameter} +
        (field == IndexField::Whole ? m0 : BitField(m0, field == IndexField::Low ? 0 : 16, 10));
    const bool exists = index < crew.layout.vgprs();
    uint32_t* indexed = crew.Row(FileLayout::Vector(Vgpr(exists ? static_cast<uint32_t>(index) : 0)), row);
    if (!kWrites) std::copy_n(indexed, kRowLanes, crew.Row(job.out, row));
    if (kWrites && exists) std::copy_n(crew.Row(job.out, row), kRowLanes, indexed);
  }
}

uint32_t SelectedLane(Crew& crew, const LaneJob& job, unsigned wave) {
  return crew.file[job.in[1].at + wave] % Lanes(crew.machine.program.wave);
}

void ReadLane(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned wave : SetBits(crew.running)) {
    const uint64_t exec = crew.Mask(kExec, wave);
    const uint32_t lane = job.parameter == 0 ? SelectedLane(crew, job, wave) : exec == 0 ? 0 : *SetBits(exec);
    const bool per_wave = job.in[0].step == LaneInput::kNextWord;
    crew.file[job.out + wave] =
        per_wave ? crew.file[job.in[0].at + wave] : crew.Lane(job.in[0].at, wave, lane);
  }
}

void WriteLane(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  for (const unsigned wave : SetBits(crew.running))
    crew.Lane(job.out, wave, SelectedLane(crew, job, wave)) = crew.file[job.in[0].at + wave];
}

// Here op_sel holds DPP's fi and bound_ctrl.
void PermuteRows(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const Instruction& inst = crew.machine.InstructionOf(job);
  const uint32_t other_row = inst.op == Op::v_permlanex16_b32 ? 16 : 0;
  for (const unsigned row : SetBits(crew.live_rows)) {
    const uint32_t wave = crew.WaveOf(row);
    const uint64_t selects = uint64_t{crew.file[job.in[2].at + wave]} << 32 | crew.file[job.in[1].at + wave];
    RowValues sources;
    for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
      sources[lane] =
          ((lane & 16) ^ other_row) | static_cast<uint32_t>(BitField(selects, 4 * (lane & 15), 4));
    }
    const Gathered gathered =
        Gather(crew.Row(job.in[0], row), sources.data(), inst.Bit(Field::OpSel, 0) ? ~0U : crew.exec[row]);
    Put(crew.Row(job.out, row), gathered.values,
        crew.exec[row] & (inst.Bit(Field::OpSel, 1) ? ~0U : gathered.found));
  }
}

// job.in[0] holds byte addresses, to which job.parameter is added.
void Shuffle(const LaneJob& job, LaneState& state) {
  Crew& crew = Crew::Of(state);
  const bool scatters = crew.machine.InstructionOf(job).op == Op::ds_permute_b32;
  for (const unsigned row : SetBits(crew.live_rows)) {
    const uint32_t* addresses = crew.Row(job.in[0], row);
    const uint32_t* data = crew.Row(job.in[1], row);
    RowValues lanes;
    for (uint32_t lane = 0; lane < kRowLanes; ++lane)
      lanes[lane] = (addresses[lane] + job.parameter) / 4 % kRowLanes;
    RowValues values{};
    if (scatters) {
      for (const unsigned lane : SetBits(crew.exec[row])) values[lanes[lane]] = data[lane];
    } else {
      values = Gather(data, lanes.data(), crew.exec[row]).values;
    }
    Put(crew.Row(job.out, row), values, crew.exec[row]);
  }
}

template <class Function>
LaneInput LaneTable(Lowering& lowering, Function of_lane) {
  RowValues table;
  for (uint32_t lane = 0; lane < kRowLanes; ++lane) table[lane] = of_lane(lane);
  return {lowering.layout.Table(table)};
}

}  // namespace

LaneInput BeginDpp(Lowering& lowering, LaneInput source) {
  const Instruction& inst = lowering.inst();
  const bool dpp8 = inst.form == Form::Dpp8;
  const LaneInput sources = LaneTable(lowering, [&](uint32_t lane) {
    if (dpp8) return (lane & ~7U) | BitField(inst.Get(Field::Dpp8), 3 * (lane & 7), 3);
    return DppSourceLane(inst.Get(Field::DppCtrl), lane).value_or(kNoSource);
  });
  RowMasks writable{};
  for (uint32_t row = 0; row < kRows; ++row) {
    for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
      const uint32_t row_of_16 = row / lowering.layout.waves() * 2 + lane / 16;
      if (dpp8 || (inst.Bit(Field::RowMask, row_of_16) && inst.Bit(Field::BankMask, lane / 4 % 4)))
        writable[row] |= 1U << lane;
    }
  }
  const uint32_t out = lowering.NewTemporary();
  lowering.Emit(
      {.run = PermuteForDpp, .in = {source, sources, {lowering.layout.Table(writable)}}, .out = out});
  return Lowering::Rows(out);
}

void EndDpp(Lowering& lowering) {
  lowering.Emit({.run = [](const LaneJob& /*job*/, LaneState& state) { Crew::Of(state).LoadExec(); }});
}

uint32_t ReadIndexed(Lowering& lowering, Reg base, IndexField field) {
  const uint32_t temporary = lowering.NewTemporary();
  lowering.Emit({.run = CopyIndexed<false>,
                 .out = temporary,
                 .mask_out = static_cast<uint32_t>(field),
                 .parameter = base.index()});
  return temporary;
}

void WriteIndexed(Lowering& lowering, Reg base, IndexField field, uint32_t temporary) {
  lowering.Emit({.run = CopyIndexed<true>,
                 .out = temporary,
                 .mask_out = static_cast<uint32_t>(field),
                 .parameter = base.index()});
}

bool LowerLaneAccess(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  const bool reads = inst.info().Has(kScalarResult);
  const bool permutes = inst.op == Op::v_permlane16_b32 || inst.op == Op::v_permlanex16_b32;
  if (!reads && !permutes && inst.op != Op::v_writelane_b32) return false;
  LaneJob job = {.run = reads      ? ReadLane
                        : permutes ? PermuteRows
                                   : WriteLane,
                 .out = reads ? lowering.ScalarOutput(inst.dst()) : FileLayout::Vector(inst.dst().reg),
                 .parameter = inst.op == Op::v_readfirstlane_b32 ? 1U : 0U};
  for (unsigned i = 0; i < 3; ++i) {
    const bool vector = inst.src(i).IsVgpr() || (permutes && i == 0);
    job.in[i] =
        vector ? lowering.VectorInput(inst.src(i), Type::B32) : lowering.ScalarInput(inst.src(i), Type::B32);
  }
  lowering.Emit(job);
  return true;
}

void LowerLdsShuffle(Lowering& lowering) {
  const Instruction& inst = lowering.inst();
  LaneJob job = {
      .run = Shuffle,
      .in = {lowering.VectorInput(inst.src(0), Type::B32), lowering.VectorInput(inst.src(1), Type::B32)},
      .out = FileLayout::Vector(inst.dst().reg),
      .parameter = inst.Get(Field::Offset)};
  if (inst.op == Op::ds_swizzle_b32) {
    job.in[1] = job.in[0];
    job.in[0] = LaneTable(
        lowering, [&](uint32_t lane) { return 4 * SwizzleSourceLane(inst.Get(Field::Offset), lane); });
    job.parameter = 0;
  }
  lowering.Emit(job);
}

}  // namespace halfwave::rdna2
